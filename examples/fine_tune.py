"""Fine-tune a Hugging Face encoder on an export's labels, and score every sentence with it.

curator export --format hf -o dataset
python examples/fine_tune.py dataset scores.jsonl
curator import scores.jsonl --system minilm
"""

import argparse
import json
import tempfile
from pathlib import Path

import datasets
import torch
import transformers

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("dataset", help="a folder from `curator export --format hf`")
parser.add_argument("scores", type=Path, help="the JSONL file to write")
parser.add_argument(
    "--model", default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)
parser.add_argument("--epochs", type=float, default=2)
arguments = parser.parse_args()

transformers.set_seed(0)
splits = datasets.load_dataset(arguments.dataset)
tokenizer = transformers.AutoTokenizer.from_pretrained(arguments.model)
model = transformers.AutoModelForSequenceClassification.from_pretrained(
    arguments.model, num_labels=2
)

# Only train teaches. Redundant, disputed and unlabelled sentences are no examples.
examples = [
    {
        **tokenizer(sentence["text"], truncation=True, max_length=128),
        "label": int(sentence["label"] == "positive"),
    }
    for speech in splits["train"]
    for sentence in speech["sentences"]
    if sentence["label"] in ("positive", "negative") and not sentence["disputed"]
]
with tempfile.TemporaryDirectory() as scratch:
    settings = transformers.TrainingArguments(
        scratch, num_train_epochs=arguments.epochs, save_strategy="no", report_to="none"
    )
    transformers.Trainer(
        model, settings, train_dataset=examples, processing_class=tokenizer
    ).train()

model.eval()
with arguments.scores.open("w", encoding="utf-8") as output, torch.no_grad():
    for speech in (speech for split in splits.values() for speech in split):
        texts, scores = [sentence["text"] for sentence in speech["sentences"]], []
        for start in range(0, len(texts), 32):
            batch = tokenizer(
                texts[start : start + 32],
                truncation=True,
                max_length=128,
                padding=True,
                return_tensors="pt",
            )
            scores += model(**batch.to(model.device)).logits.softmax(-1)[:, 1].tolist()
        # With the text, Curator notices a speech that was edited while the model trained.
        record = {"id": speech["id"], "scores": scores, "text": speech["text"]}
        print(json.dumps(record, ensure_ascii=False), file=output)
