import pickle
import shutil
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
import spacy
from spacy.tokens import Doc

from workbench import InputError, load_corpus, register_corpus, train
from workbench.tagging.model import TaggingModel

TEXTS = [" ".join(sentence.words) for sentence in load_corpus("demo").test[:20]]


def pipeline(tagger, folder):
    tagger.save(folder)
    (nlp := spacy.blank("en")).add_pipe("crf_workbench", config={"folder": str(folder)})
    return nlp


def entities(doc):
    return [(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents]


def trained_for(task, small, **changes):
    demo = load_corpus("demo", task=task)
    register_corpus("part", demo.train[:48], demo.dev[:8], task=task)
    return train(small.replace(corpus="part", **changes), progress=False).tagger


def test_a_pipeline_batches_and_opens_once_its_tagger_is_gone(trained, tmp_path):
    nlp = pipeline(trained.tagger, tmp_path / "tagger")
    texts = [*TEXTS, "", " ", f"\n {TEXTS[0]}  \n\n{TEXTS[1]}"]
    tagged = list(trained.tagger.tag_many(texts))
    expected = [[(s.start_char, s.end_char, s.type) for s in one.spans] for one in tagged]
    with patch.object(
        TaggingModel, "encode", autospec=True, side_effect=TaggingModel.encode
    ) as spy:
        docs = list(nlp.pipe(texts, batch_size=12))
    assert (list(map(entities, docs)), spy.call_count) == (expected, 2)
    assert docs[-1].ents[0]._.confidence == pytest.approx(tagged[-1].spans[0].confidence, abs=1e-4)
    nlp.to_disk(tmp_path / "nlp")
    shutil.rmtree(tmp_path / "tagger")
    again = spacy.load(tmp_path / "nlp")
    assert [entities(again(text)) for text in texts] == expected
    sent = pickle.loads(pickle.dumps(again.get_pipe("crf_workbench")))
    assert entities(sent(nlp.make_doc(texts[-1]))) == expected[-1]


def test_the_entities_of_an_earlier_component_stay(trained, tmp_path):
    nlp, text = pipeline(trained.tagger, tmp_path), " ".join(TEXTS[:4])
    first, *others = (doc := nlp(text)).ents
    doc = nlp.make_doc(text)
    doc.ents = [spacy.tokens.Span(doc, first.start, first.start + 1, "MINE")]
    assert [ent.label_ for ent in nlp(doc).ents] == ["MINE", *(ent.label_ for ent in others)]
    assert others


def test_a_pos_tagger_sets_the_tags(small, tmp_path):
    tagger = trained_for("upos", small)
    doc = pipeline(tagger, tmp_path)(f"{TEXTS[0]}\n")
    assert [t.pos_ for t in doc] == [t.tag_ for t in doc] == [*tagger.tag(TEXTS[0]).labels, ""]


def test_a_tagger_that_reads_pos_tags_gets_those_of_the_doc(small, tmp_path):
    tagger = trained_for("chunking", small, inputs="word+pos")
    nlp, gold = pipeline(tagger, tmp_path), load_corpus("demo", task="chunking").test[0]
    doc = Doc(nlp.vocab, list(gold.words), tags=list(gold.pos), pos=["X"] * len(gold))
    assert tagger.tag(doc).confidences == tagger.tag(gold).confidences
    with pytest.raises(InputError, match="reads POS tags"):
        nlp(TEXTS[0])


@pytest.mark.parametrize("dtype", [object, "str", "string", "category"])
def test_a_missing_value_in_a_column_has_no_words(trained, dtype):
    column = pd.Series([None, TEXTS[0], np.nan, pd.NA, ""], index=[5, 3, 3, 1, 0], dtype=dtype)
    found = [tagged.words for tagged in trained.tagger.tag_many(column)]
    assert found == [[], TEXTS[0].split(), [], [], []]
