// The headers and status words that task files use. `configure` adds to both.
import { list, type Words } from '../../records/vocabulary.ts';

export const TASK_COLUMNS = {
  id: list(
    'ID, #, Task ID, Task #, Task No, No, №, Nr, Num, Number, Key, Ticket, Issue #, Ref, 任务ID, 任務ID, 编号, 編號, 任务编号, 序号, タスクID, 番号, 번호, Номер, Código, Mã, STT',
  ),
  title: list(
    'Task, Title, Task name, Task title, Name, Work item, Item, Issue, Feature, Story, Deliverable, 任务, 任務, 任务名称, 任務名稱, 标题, 標題, 名称, タスク, タスク名, タイトル, 작업, 제목, Задача, Название, Tarefa, Título, Titulo, Nome, Tarea, Nombre, Attività, Compito, Titolo, Aufgabe, Titel, Tâche, Titre, Nhiệm vụ, Công việc, Tên',
  ),
  status: list(
    'Status, State, Task status, Current status, 状态, 狀態, 状態, ステータス, 상태, Статус, Состояние, Estado, Situação, Stato, Statut, État, Trạng thái',
  ),
  owner: list(
    'Owner, Assignee, Assigned to, Assigned, Agent, Claimed by, Owner agent, Assigned agent, Assignees, Owners, Responsible, Who, Worker, Owner lane, Owner / agent, Agent ID, Agent name, Locked by, Taken by, Held by, Implementer, Executor, Developer, DRI, Lead, Claimed, 负责人, 負責人, 执行者, 担当, 担当者, 담당, 담당자, Исполнитель, Ответственный, Агент, Responsável, Responsable, Asignado a, Agente, Responsabile, Assegnato a, Verantwortlich, Phụ trách, Người phụ trách',
  ),
  dependsOn: list(
    'Depends on, Depends, Dependencies, Dependency, Deps, Dep, Blocked by, Requires, Prerequisites, Prerequisite, Prereqs, Prereq, Pre-reqs, Pre-req, Pre-requisites, Predecessors, Predecessor, Depends upon, Dependency IDs, Blocked by / depends, After, Needs, 依赖, 依賴, 依赖任务, 依賴任務, 依赖项, 前置任务, 前置任務, 前置依赖, 前置依賴, 依存, 依存関係, 의존성, Зависимости, Зависит от, Depende de, Dependências, Dependencias, Dipende da, Dipendenze, Abhängigkeiten, Dépendances, Phụ thuộc',
  ),
  startedAt: list(
    'started_at, Started, Start time, Claimed at, Claimed on, Claim time, Claimed since, Locked at, Started on, 开始时间, 開始時間, 開始日時, Начато, Iniciado em',
  ),
};

/** These say who has a task now. An `Owner` or `Agent` column beside one is a team or a plan. */
export const CLAIMANT_HEADERS = list('claimed by, locked by, taken by, held by');

/** The reverse of `Depends on`. */
export const BLOCKS_HEADERS = list('blocks, blocking, unblocks, блокирует, bloqueia, bloquea, blocca');

/** What a task waits for. These hold prose as often as ids, and only the ids are dependencies. */
export const WAITING_HEADERS = list(
  'waiting on, waiting for, waits on, waits for, blocked on, blockers, blocker, upstream, 阻塞, ブロッカー, блокеры',
);

/** Columns that name other tasks without waiting for them. */
export const RELATION_HEADER =
  /\b(?:parent|child|children|sub ?tasks?|epic|story|feature|phase|milestone|group|relat|see|ref|link|source|from|dup|supersede|replace|parallel|conflict|next|note|comment|file|spec|plan|priority)/;

/** Part of a header that speaks of dependencies, whatever else it says, as `Blocked by / notes` does. */
export const DEPENDENCY_HEADER = /\b(?:depend(?:s|enc)|deps?\b|blocked|blocker|prereq|requires|waiting)/;

/** These hold the ids in some tables, and the names in others. */
export const ID_OR_NAME_HEADERS = list(
  'plan, phase, step, milestone, stage, wave, sprint, slot, block, epic, unit, spec, component, module, service, page, file, package, 阶段, 階段, 步骤, 模块, 组件, フェーズ, блок, этап, шаг, фаза, компонент, fase, etapa, paso, passo, componente, módulo, giai đoạn',
);

/** These hold the title only where nothing better does. */
export const DESCRIPTION_HEADERS = list(
  'description, task description, scope, summary, what, work, goal, objective, artifact, action, 描述, 任务描述, 内容, 概要, 説明, описание, descrição, descripción, descrizione, beschreibung, nội dung, mô tả',
);

/** A table with one of these headers, and none that says `Task`, tracks something else. */
export const OTHER_SUBJECTS = list(
  'risk, likelihood, mitigation, question, decision, assumption, metric, url, uptime, meaning',
);

/** Headers and headings that describe what is running, not what is to do. */
export const MACHINE_HEADERS = list('port, host, hostname, region, latency, health, replicas');
export const MACHINE_HEADING = /\b(?:environments?|services|servers|health|infrastructure|deployments|monitoring)\b/i;

export const STATUS_WORDS: readonly Words[] = [
  {
    pending: list(
      'todo, to do, not started, not yet started, not yet, not done, unstarted, queued, ready, ready to start, ready to go, ready for work, ready for dev, backlog, open, new, planned, proposed, available, free, unclaimed, unassigned, next, up next, upcoming, ⬜, ☐, 🔲, [ ]',
    ),
    in_progress: list(
      'inprogress, wip, running, doing, active, started, working, ongoing, underway, claimed, building, implementing, in development, in dev, 🔄, 🚧, 🔨',
    ),
    done: list(
      'complete, completed, finished, implemented, merged, shipped, closed, resolved, fixed, verified, accepted, delivered, deployed, released, landed, migrated, ✅, ✔️, ☑️, ✓, [x], :white_check_mark:',
    ),
    blocked: list('on hold, hold, paused, stuck, waiting on, waiting for, deferred, ⛔'),
    review: list(
      'in review, needs review, under review, ready for review, awaiting review, pending review, waiting for review, reviewing, code review, pr open, in test, testing, in testing, in qa, qa, ready for qa, ready for test, ready to merge, ready to deploy, ready for merge, ready for testing, ready to test, ready for verification, ready to verify, ready for deploy, ready for deployment, ready for release, ready to ship, pending merge, pending verification, pending qa, awaiting merge, awaiting verification, awaiting qa, open pr, 👀',
    ),
    cancelled: list(
      'canceled, skip, skipped, dropped, abandoned, wontfix, wont fix, wont do, obsolete, superseded, rejected, descoped, duplicate, invalid, not planned',
    ),
    unknown: list(
      'partial, partially, partly, mostly, almost, nearly, except, but, untested, unverified, not tested, not verified, not reviewed, not merged, not working, not yet, not fully, needs review, needs testing, needs tests, needs verification, needs rework, pending review, pending tests, pending verification, awaiting review, wont fix, wontfix, wont do, if, when, once, soon, tomorrow, 部分, 部分完成, 未测试, 一部, частично, parcial, parcialmente, parziale, teilweise, partiel, partiellement',
    ),
  },
  {
    pending: list('待开始, 未开始, 待办, 待处理, 待启动, 待领取, 计划中, 等待中, 未完成'),
    in_progress: list('进行中, 处理中, 开发中, 执行中'),
    done: list('已完成, 完成'),
    blocked: list('阻塞, 已阻塞, 受阻, 暂停'),
    review: list('待审核, 审核中, 评审中, 待验收'),
    cancelled: list('已取消, 取消, 跳过'),
  },
  {
    pending: list('待開始, 未開始, 待辦, 待處理'),
    in_progress: list('進行中, 處理中, 開發中'),
    done: list('已完成'),
    blocked: list('阻塞, 暫停'),
    review: list('待審核, 審核中'),
    cancelled: list('已取消, 跳過'),
  },
  {
    pending: list('未着手, 未対応, 予定'),
    in_progress: list('作業中, 対応中, 実装中, 着手'),
    done: list('完了, 済, 対応済み, 実装済み'),
    blocked: list('ブロック, ブロック中, 保留'),
    review: list('レビュー中, レビュー待ち'),
    cancelled: list('中止, キャンセル'),
  },
  {
    pending: list('대기, 예정, 미착수'),
    in_progress: list('진행 중, 진행중'),
    done: list('완료'),
    blocked: list('차단, 보류'),
    review: list('검토 중, 리뷰 중'),
    cancelled: list('취소'),
  },
  {
    pending: list(
      'ожидает, не начато, не начата, запланировано, в очереди, в планах, готово к работе, готова к работе',
    ),
    in_progress: list('в работе, в процессе, выполняется'),
    done: list('готово, завершено, завершена, выполнено, выполнена, сделано'),
    blocked: list('заблокировано, заблокирована, отложено, на паузе'),
    review: list('на проверке, на ревью, готово к ревью, готово к проверке'),
    cancelled: list('отменено, отменена'),
  },
  {
    pending: list('pendente, a fazer, não iniciado, não iniciada, planejado'),
    in_progress: list('em andamento, em progresso, fazendo'),
    done: list('concluído, concluída, concluido, feito, finalizado'),
    blocked: list('bloqueado, bloqueada'),
    review: list('em revisão'),
    cancelled: list('cancelado, cancelada'),
  },
  {
    pending: list('pendiente, por hacer, no iniciado, sin empezar'),
    in_progress: list('en progreso, en curso, en proceso'),
    done: list('completado, completada, completo, hecho, terminado'),
    blocked: list('bloqueado'),
    review: list('en revisión'),
    cancelled: list('cancelado'),
  },
  {
    pending: list('da fare, non iniziato, in attesa'),
    in_progress: list('in corso'),
    done: list('completato, completata, fatto'),
    blocked: list('bloccato, bloccata'),
    review: list('in revisione'),
    cancelled: list('annullato'),
  },
  {
    pending: list('offen, geplant, ausstehend'),
    in_progress: list('in Arbeit, in Bearbeitung'),
    done: list('erledigt, fertig, abgeschlossen'),
    blocked: list('blockiert'),
    review: list('in Prüfung'),
    cancelled: list('abgebrochen'),
  },
  {
    pending: list('à faire, en attente'),
    in_progress: list('en cours'),
    done: list('terminé, terminée, fait'),
    blocked: list('bloqué, bloquée'),
    review: list('en revue'),
    cancelled: list('annulé, annulée'),
  },
  {
    pending: list('chưa bắt đầu, chưa làm'),
    in_progress: list('đang làm, đang thực hiện, đang triển khai'),
    done: list('hoàn thành, đã xong, xong'),
    blocked: list('bị chặn, tạm dừng'),
    review: list('đang review, chờ duyệt'),
    cancelled: list('đã hủy, hủy'),
  },
];
