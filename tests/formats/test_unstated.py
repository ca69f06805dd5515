"""What a file leaves unsaid, which an update must leave alone."""

from curator.formats import ReadOptions, read


def unstated(tmp_path, content, name="a.csv", **options):
    (tmp_path / name).write_text(content, encoding="utf-8")
    return read(tmp_path / name, ReadOptions(**options)).speeches[0].unstated


def test_a_text_alone_states_nothing_else(tmp_path):
    assert unstated(tmp_path, "id,text\na,One. Two.\n") == {
        *("references", "limit", "title", "topic", "speaker", "language", "multi_topic", "split"),
        *("status", "note", "drafted", "draft_summary", "approved_summary", "documents"),
        *("role", "sitting", "replies_to", "turns"),
        *("labels", "sentences"),
    }


def test_a_blank_cell_states_an_empty_field_unless_it_cannot_be_empty(tmp_path):
    found = unstated(tmp_path, "id,text,summary,title,split,limit,language\na,One.,,,,,\n")
    assert not found & {"references", "title"}
    assert found >= {"split", "limit", "language"}


def test_options_state_fields(tmp_path):
    found = unstated(tmp_path, "id,text\na,One.\n", limit=5, multi_topic=True)
    assert not found & {"limit", "multi_topic"}


def test_rows_of_sentences_state_their_blank_columns(tmp_path):
    found = unstated(tmp_path, "id,text,label,summary\na,One.,,\na,Two.,,\n")
    assert not found & {"labels", "sentences", "references"}
    assert "labels" in unstated(tmp_path, "id,n,text\na,1,One.\na,2,Two.\n")


def test_a_text_in_a_folder_without_a_reference_file_states_no_reference(tmp_path):
    (tmp_path / "a.txt").write_text("One.")
    assert "references" in read(tmp_path, ReadOptions()).speeches[0].unstated
