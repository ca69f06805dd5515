"""With PyTorch and small models from Hugging Face. `make test-pretrained` runs these."""

import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from curator import Endpoint
from tests.systems.test_comparing import taught
from tests.workspace.office import record

pytestmark = pytest.mark.pretrained

CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
EXAMPLE = Path(__file__).parents[2] / "examples" / "fine_tune.py"
THINGS = ["bridge", "school", "park", "library", "harbour", "clinic", "museum", "road"]


def speech(i):
    """Only its request is summarised, wherever that stands."""
    thing = THINGS[i % len(THINGS)]
    said = [f"The {thing} opened in {1950 + i}.", f"It rained on day {i}.", "Thank you all."]
    said.insert(i % 4, request := f"The city must repair the {thing}.")
    return record(f"s{i}", sentences=said, summary=request, split="test" if i > 23 else "train")


def test_the_example_learns_from_an_export_and_its_scores_come_back(file_office):
    ann = file_office.start(*map(speech, range(32)))
    dataset, scores = ann.export(file_office.path(""), "hf").path, file_office.path(".jsonl")
    options = ["--model", "sentence-transformers/all-MiniLM-L6-v2", "--epochs", "4"]
    subprocess.run([sys.executable, EXAMPLE, dataset, scores, *options], check=True)
    assert ann.import_predictions("minilm", scores).speeches == 32
    (pair,) = ann.evaluate(["minilm", "lead"]).report.languages["en"].comparisons
    assert pair.extraction.low > 0


@pytest.mark.parametrize(("format", "method"), [("chat", "SFT"), ("preference", "DPO")])
def test_trl_trains_on_the_exports_as_they_are(file_office, format, method):
    import datasets
    import transformers
    import trl

    path = taught(file_office).export(file_office.path(".jsonl"), format).path
    dataset = datasets.load_dataset("json", data_files=str(path), split="train")
    tiny = transformers.AutoConfig.from_pretrained(CHAT_MODEL, num_hidden_layers=1)
    transformers.AutoModelForCausalLM.from_config(tiny).float().save_pretrained(
        folder := file_office.path("")
    )
    settings = getattr(trl, f"{method}Config")(
        str(file_office.path("")),
        max_steps=1,
        use_cpu=True,
        bf16=False,
        save_strategy="no",
        report_to="none",
    )
    trainer = getattr(trl, f"{method}Trainer")(
        str(folder),
        args=settings,
        train_dataset=dataset,
        processing_class=transformers.AutoTokenizer.from_pretrained(CHAT_MODEL),
    )
    assert trl.is_conversational(dataset[0]) and trainer.train().training_loss > 0


@pytest.fixture
def served(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program, log = Path(sys.executable).with_name("transformers"), tmp_path / "server.log"
    command = [program, "serve", CHAT_MODEL, "--host", "127.0.0.1", "--port", str(port)]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            deadline = time.monotonic() + 600
            while "Uvicorn running" not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def test_a_real_server_answers_and_a_cut_off_reply_is_known(file_office, served):
    ann = file_office.start(*(speech(i) | {"limit": 40} for i in range(4)))
    ann.accept("s0")
    endpoint = Endpoint(served, concurrency=2, timeout=300)
    report = ann.ask(CHAT_MODEL, endpoint, system="smol")
    assert report.stored > 0 and report.stored + sum(report.faults.values()) == 4
    assert ann.ask(CHAT_MODEL, endpoint, system="smol").requests == 0
    assert ann.evaluate(["smol"]).report.languages["en"].systems[0].rouge["stem"]["ROUGE-1"].f.value
    hurried = Endpoint(served, timeout=300, parameters={"max_tokens": 2})
    assert ann.ask(CHAT_MODEL, hurried, system="hurried", top=1).faults == {"cut-off": 1}
