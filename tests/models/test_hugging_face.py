"""The layers among Hugging Face's tokenisers, loader and `Trainer`."""

import pytest
import torch

from workbench import CRF, CRFHead, InputError, word_mask

pytestmark = pytest.mark.slow  # Importing transformers' models takes seconds.
LABELS = ["O", "B-X", "I-X"]


@pytest.fixture(scope="module")
def transformers():
    return pytest.importorskip("transformers")


@pytest.fixture
def tokenizer(transformers, tiny_bert):
    return transformers.AutoTokenizer.from_pretrained(tiny_bert)


def test_word_mask_marks_first_pieces(tokenizer):
    words = [["ab", "c-d", "e"], ["fgh"]]
    batch = tokenizer(words, is_split_into_words=True, padding=True, return_tensors="pt")
    assert word_mask(batch).tolist() == [[0, 1, 0, 1, 0, 0, 1, 0], [0, 1, 0, 0, 0, 0, 0, 0]]
    assert word_mask(batch).dtype == torch.bool
    assert word_mask(tokenizer("ab", "c", add_special_tokens=False)).tolist() == [[1, 0, 1]]
    tokenizer.padding_side = "left"
    assert word_mask(tokenizer(["a b", "c"], padding=True))[1].tolist() == [0, 0, 1, 0]
    with pytest.raises(InputError, match="fast tokeniser"):
        word_mask(dict(batch))
    with pytest.raises(InputError, match="padding=True"):
        word_mask(tokenizer(words, is_split_into_words=True))


def test_both_layers_learn_under_the_trainer_in_bfloat16(
    transformers, tokenizer, tiny_bert, tmp_path
):
    pytest.importorskip("accelerate")
    types = set()

    class Model(transformers.BertPreTrainedModel):
        def __init__(self, config):
            super().__init__(config)
            self.bert = transformers.BertModel(config, add_pooling_layer=False)
            self.emit = torch.nn.Linear(8, 3)
            self.crf = CRF(3, batch_first=True, labels=config.id2label)
            self.head = CRFHead(8, 3, labels=config.id2label, end_scores=True)
            self.post_init()

        def forward(self, input_ids, attention_mask, labels):
            states = self.bert(input_ids, attention_mask).last_hidden_state
            emissions = self.emit(states)
            types.add(emissions.dtype)
            likelihood = self.crf(emissions, labels, reduction="mean")
            return {"loss": self.head.nll(states, labels) - likelihood}

    model = Model.from_pretrained(tiny_bert, id2label=dict(enumerate(LABELS)), num_hidden_layers=1)
    for scores in (*model.crf.parameters(), model.head.end_transitions):
        assert type(scores) is torch.nn.Parameter and not scores.any()

    texts, tags = ["Ax By cz", "cz Ax"], [[1, 2, 0], [0, 1]]
    rows = []
    for text, row_tags in zip(texts, tags, strict=True):
        row = tokenizer(text)
        labels = torch.where(word_mask(row)[0], 0, -100)
        labels[labels == 0] = torch.tensor(row_tags)
        rows.append({**row, "labels": labels.tolist()})
    settings = {"max_steps": 30, "learning_rate": 0.03, "report_to": [], "save_strategy": "no"}
    transformers.Trainer(
        model,
        transformers.TrainingArguments(tmp_path, bf16=True, use_cpu=True, **settings),
        transformers.DataCollatorForTokenClassification(tokenizer),
        rows,
    ).train()
    assert types == {torch.bfloat16}

    model.save_pretrained(tmp_path)
    loaded = Model.from_pretrained(tmp_path)
    torch.testing.assert_close(loaded.state_dict(), model.state_dict(), rtol=0, atol=0)
    batch = tokenizer(texts, padding=True, return_tensors="pt")
    states, mask = loaded.bert(**batch).last_hidden_state, word_mask(batch)
    assert loaded.crf.decode(loaded.emit(states), mask) == tags
    assert loaded.head.decode(states, mask)[mask].tolist() == [*tags[0], *tags[1]]
