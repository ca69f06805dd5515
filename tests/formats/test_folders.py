import pytest

from curator.formats import read
from curator.records import CuratorError
from tests.formats.cases import said, saved

NEWSWIRE = """<DOC>
<DOCNO> X1 </DOCNO>
<HEAD>Not this</HEAD>
<TEXT>
   The river rose
overnight.
<P>Smith &amp; Sons closed.</P>
</TEXT>
</DOC>
"""


def folder_of(root, files):
    for name, content in files.items():
        saved(root, name, content)
    return {speech.id: speech for speech in read(root).speeches}


def test_each_text_in_a_folder_is_a_speech(tmp_path):
    files = {"10.txt": "雪。", "2.txt": "雨。\r\n風。", "2.summary.txt": "天気。\n"}
    speeches = folder_of(tmp_path, files | {"README.md": "x", ".DS_Store": "\0", "a.png": "\0"})
    assert list(speeches) == ["2", "10"]
    assert (speeches["2"].text, speeches["2"].references) == ("雨。\n風。", ("天気。",))
    assert "Passed over: a.png" in read(tmp_path).understood


def test_each_folder_in_a_folder_is_a_cluster(tmp_path):
    files = {"flood/a.txt": "It rose", "flood/b.txt": "It fell.", "flood/summary1.txt": "Flood."}
    cluster = folder_of(tmp_path, files)["flood"]
    assert (said(cluster), cluster.source.documents) == (["It rose", "It fell."], (1, 2))
    assert cluster.references == ("Flood.",)


def test_duc_clusters_find_their_references(tmp_path):
    files = {f"docs/d30001t/APW19981016.024{n}": NEWSWIRE for n in (0, 1)}
    files |= {f"models/D30001.M.100.T.{name}": f"By {name}." for name in "AB"}
    cluster = folder_of(tmp_path, files | {"models/D30001.P.10.T.A.APW1": "One."})["d30001t"]
    assert said(cluster) == ["The river rose overnight.", "Smith & Sons closed."] * 2
    assert (cluster.references, cluster.limit) == (("By A.", "By B."), 100)
    [alone] = read(tmp_path / "docs" / "d30001t").speeches
    assert (alone.id, alone.source.documents) == ("d30001t", (1, 3))


def test_a_folder_of_documents_is_known_in_any_case(tmp_path):
    files = {"Docs/d30001t/APW1.1": NEWSWIRE, "Models/D30001.M.100.T.A": "A flood."}
    assert folder_of(tmp_path, files)["d30001t"].references == ("A flood.",)


def test_no_document_of_a_newswire_file_is_lost(tmp_path):
    saved(tmp_path, "a.txt", NEWSWIRE * 2, "utf-16")
    [speech] = read(tmp_path).speeches
    assert speech.source.documents == (1, 3)


def test_a_reference_without_a_text_is_refused(tmp_path):
    with pytest.raises(CuratorError, match=r"b\.summary\.txt: a reference that belongs to no"):
        folder_of(tmp_path, {"a.txt": "雨。", "b.summary.txt": "雪。"})


@pytest.mark.parametrize(
    "text", ["[拍手] 始めます。", "Well, yes\nWell, no\n", "本文\n雨です。", "Type <TEXT> here."]
)
def test_prose_is_not_taken_for_a_table_json_or_newswire(tmp_path, text):
    assert read(saved(tmp_path, "a.txt", text)).speeches[0].text == text
