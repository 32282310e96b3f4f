#!/usr/bin/env bash
# Installs the package outside the checkout, from its tarball and from git, and uses the import and the command.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

(cd "$checkout" && npm pack --silent --pack-destination "$scratch" >/dev/null)
tarball=$(echo "$scratch"/*.tgz)
(cd "$checkout" && npx publint --strict "$tarball" && npx attw --profile esm-only --quiet "$tarball")

for source in "$tarball" "git+file://$checkout"; do
  cd "$(mktemp -d "$scratch/project-XXXX")"
  echo '{ "type": "module" }' >package.json
  npm install --silent --no-audit --no-fund "$source"
  npx --no blackboard init >/dev/null
  npx --no blackboard add 'Try it' --as Operator >/dev/null
  claimed=$(node --input-type=module --eval "
    import { StatusFile } from 'blackboard-md';
    import { updateFile } from 'blackboard-md/node';
    console.log((await updateFile('STATUS.md', (text) => StatusFile.claimNext(text, { actor: 'Codex' }))).id);")
  test "$claimed" = T1
  npx --no blackboard check
done
