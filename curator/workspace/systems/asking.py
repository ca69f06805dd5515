"""A language model as a system. Each reply is stored as it arrives, so a job can be resumed."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import dataclass, field, replace
from threading import Lock

from curator.formats import GivenPrediction
from curator.language_model import prompts, replies
from curator.language_model.endpoint import Client, Endpoint, Unanswered
from curator.language_model.prompts import Message, Task
from curator.language_model.replies import Fault, Reply
from curator.records import CuratorError, Progress, Speech, Split, fingerprint, silent
from curator.store.database import Transaction
from curator.store.statements import batches
from curator.store.systems import PredictionRecord, System, SystemKind
from curator.text.phrasing import counted
from curator.workspace import reading
from curator.workspace.context import Context
from curator.workspace.derived.labellers import Labeller, labeller_in
from curator.workspace.systems.catalogue import checked_name, weigh
from curator.workspace.systems.examples import PromptExamples
from curator.workspace.systems.matching import Matcher

_PATIENCE = 8
"""Requests in a row that may go unanswered before the job stops."""
_SPARE_TOKENS, _TOKENS_A_UNIT = 64, 4
"""A reply may take so many tokens, and so many more for each character or word of the limit."""
_ENDPOINT = Endpoint()


@dataclass(frozen=True, slots=True)
class AskReport:
    system: str
    origin: str
    """The model and the host."""
    requests: int
    """One for each group of speeches that has no reply yet."""
    characters: int
    """In all the prompts."""
    examples: int
    """The most that a prompt has."""
    answered: int
    """Speeches with a good reply from an earlier job."""
    failed: int
    """Speeches with a bad one, which are not asked again unless the user says so."""
    first: tuple[Message, ...]
    """The first prompt, for the user to read."""
    stored: int = 0
    faults: Mapping[Fault, int] = field(default_factory=dict)
    unanswered: int = 0
    """The next job asks for these again."""
    reason: str = ""
    """Why the last of those got no reply."""


def ask(
    context: Context,
    model: str,
    endpoint: Endpoint | str = _ENDPOINT,
    *,
    system: str | None = None,
    task: Task | str = Task.SUMMARY,
    template: str | None = None,
    examples: int = 2,
    split: Split | str | None = None,
    top: int | None = None,
    again: bool = False,
    replace: bool = False,
    dry_run: bool = False,
    announce: Callable[[AskReport], None] = lambda plan: None,
    progress: Progress = silent,
) -> AskReport:
    """Ask for a summary or the source sentences of each speech that the system has none for.

    `announce` gets the counts before anything is sent. `again` also asks where the reply was bad.
    `replace` drops the system's predictions if they were made in another way.
    """
    if task not in tuple(Task) or min(examples, top or 0) < 0:
        raise CuratorError(f"Give a task of {' or '.join(Task)}, and no count below 0.")
    task, name = Task(task), checked_name(model if system is None else system)
    template = prompts.checked_template(prompts.TEMPLATES[task] if template is None else template)
    endpoint = Endpoint(endpoint) if isinstance(endpoint, str) else endpoint
    recipe = fingerprint(model, task, template.strip(), examples)
    with closing(Client(endpoint, model)) as client:
        with context.database.reading() as tx:
            earlier, had = tx.systems.all().get(name), tx.systems.ids(name)
            afresh = earlier is not None and earlier.recipe != recipe
            if afresh and not replace:
                raise CuratorError(
                    f"{name} was made with another model, task, template or number of examples. "
                    "Give this one its own name with --system, or drop those with --replace."
                )
            groups, answered, failed = _unasked(tx, None if afresh else name, split, again, top)
            shots, labeller = PromptExamples(tx, task, examples), labeller_in(tx)

        def conversation(speech: Speech) -> list[Message]:
            return prompts.conversation(speech, template, shots.shown_with(speech))

        sizes = [[len(m["content"]) for m in conversation(group[0])] for group in groups]
        plan = AskReport(
            name,
            client.origin,
            requests=len(groups),
            characters=sum(map(sum, sizes)),
            examples=max(map(len, sizes), default=0) // 2,  # Each is two messages.
            answered=answered,
            failed=failed,
            first=tuple(conversation(groups[0][0]) if groups else ()),
        )
        announce(plan)
        if dry_run:
            return plan
        if afresh:
            context.database.prepare("before-import")
        with context.database.writing(announce=False):
            pass  # A read-only database must refuse before any request is paid for.
        new = System(name, SystemKind.ASKED, client.origin, recipe)
        job = _Job(context, new, afresh, task, labeller)
        try:
            job.run(client, groups, conversation, endpoint.concurrency, progress)
        finally:
            if job.revision or (earlier and not afresh):
                weigh(context, name, had, silent)
    return job.report(plan, client.host)


def _unasked(
    tx: Transaction, name: str | None, split: Split | str | None, again: bool, top: int | None
) -> tuple[list[list[Speech]], int, int]:
    """The first groups to ask about, and how many speeches have a good and a bad reply already."""
    groups: dict[tuple[str, int], list[Speech]] = {}
    speeches = answered = failed = 0
    for batch in batches(s for s in reading.read(tx, reading.chosen(tx, split)) if s.sentences):
        good = tx.systems.predictions(name, batch).current if name else {}
        bad = tx.systems.faults(name, batch) if name and not again else {}
        speeches, answered, failed = speeches + len(batch), answered + len(good), failed + len(bad)
        for speech in reading.with_questions(tx, batch):
            key = (speech.group, len(speech.sentences))
            has_room = top is None or len(groups) < top or key in groups
            if has_room and speech.id not in good and speech.id not in bad:
                groups.setdefault(key, []).append(speech)
    if not speeches:
        raise CuratorError(f"No speech is in {split or 'the database'}. Import some.")
    return list(groups.values()), answered, failed


class _Job:
    """Sends the requests from several threads, and stores and counts what comes back."""

    def __init__(
        self, context: Context, system: System, afresh: bool, task: Task, labeller: Labeller
    ) -> None:
        self._context, self._system, self._afresh, self._task = context, system, afresh, task
        self._matcher, self._lock = Matcher((), labeller), Lock()
        self.revision = ""
        """Of the system. It is made at the first reply, so that a wrong address leaves no trace."""
        self._faults: Counter[Fault] = Counter()
        self._stored = self._unanswered = self._in_a_row = 0
        self._reason, self._has_stopped = "", False

    def run(
        self,
        client: Client,
        groups: Sequence[list[Speech]],
        conversation: Callable[[Speech], list[Message]],
        concurrency: int,
        progress: Progress,
    ) -> None:
        """The threads store the replies too, so an interruption loses none that is on its way."""

        def one(group: list[Speech]) -> None:
            if self._has_stopped:
                return
            with self._lock:  # The tagger that reads a text is not for several threads.
                messages = conversation(group[0])
            try:
                reply = client.reply(messages, _SPARE_TOKENS + _TOKENS_A_UNIT * group[0].limit)
            except Unanswered as failure:
                with self._lock:
                    self._unanswered, self._in_a_row = self._unanswered + 1, self._in_a_row + 1
                    self._reason = str(failure)
                    self._has_stopped |= failure.is_final or self._in_a_row >= _PATIENCE
            else:
                with self._lock:
                    self._store(group, reply)

        threads = ThreadPoolExecutor(concurrency)
        try:
            for done, future in enumerate(as_completed([threads.submit(one, g) for g in groups])):
                future.result()
                progress("Asking", (done + 1) / len(groups))
        finally:
            threads.shutdown(cancel_futures=True)

    def _store(self, group: list[Speech], reply: Reply) -> None:
        answer = replies.taken(reply, group[0], self._task)
        if isinstance(answer, Fault):
            records = [PredictionRecord.failed(speech, answer) for speech in group]
        else:
            if isinstance(answer, str):
                given = GivenPrediction(group[0].id, "the reply", summary=answer)
            else:
                given = GivenPrediction(group[0].id, "the reply", picks=answer)
            made = self._matcher.each([(speech, given) for speech in group])
            records = [PredictionRecord.of(speech, made[speech.id]) for speech in group]
        name = self._system.name
        with self._context.database.writing(announce=False) as tx:
            system = tx.systems.all(removed=True).get(name)
            if not (self.revision and system):
                tx.systems.save(system := self._system.after(system, self._afresh))
            elif self.revision not in system.revisions:
                raise CuratorError(f"{name} was removed or replaced meanwhile. Ask again.")
            revision = self.revision or system.revisions[-1]
            tx.systems.put_predictions(records, name, revision)
        self.revision, self._in_a_row = revision, 0
        if isinstance(answer, Fault):
            self._faults[answer] += 1
        else:
            self._stored += 1

    def report(self, plan: AskReport, host: str) -> AskReport:
        if self._has_stopped or (self._unanswered and not self.revision):
            done = counted(self._stored + self._faults.total(), "reply", "replies")
            raise CuratorError(
                f"{host}: {self._reason} Stopped after {done}; the same command goes on from there."
            )
        return replace(
            plan,
            stored=self._stored,
            faults=dict(self._faults),
            unanswered=self._unanswered,
            reason=self._reason,
        )
