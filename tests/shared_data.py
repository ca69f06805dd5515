"""The real data, which lives beside the checkout."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
DATA = SHARED / "data"
NTCIR = DATA / "ntcir14"
TRAINING = NTCIR / "Summarization-FormalRun-Training.json"
SINGLE_TEST = NTCIR / "Single-FormalTestGS-Summarization-FormalRun.json"
MULTI_TEST = NTCIR / "Multi-FormalTestGS-Summarization-FormalRun.json"

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="../shared/data is missing")
