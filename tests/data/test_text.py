from itertools import islice, repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.data.sentence import MAX_SENTENCE_TOKENS
from workbench.data.text import tokenise


def split(text, **options):
    sentences = tokenise([text], **options)
    return " | ".join(" ".join(token.text for token in sentence) for sentence in sentences)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Dr. Tarn didn't pay $3.50.", {}, "Dr. Tarn did n't pay $ 3.50 ."),
        ('She said "go!" "Why?" Ask Ann\'s', {}, 'She said " go ! " | " Why ? " | Ask Ann \'s'),
        ("one\r\n\n two\u2028three", {}, "one | two | three"),
        ("#sale at https://a.example/b?c=1", {}, "#sale at https://a.example/b?c=1"),
        ("L'acqua è fredda.", {"language": "it"}, "L' acqua è fredda ."),
        ("यह घर है। वह नहीं।", {"language": "hi"}, "यह घर है । | वह नहीं ।"),
        ("وہ گئی۔ بارش۔", {}, "وہ گئی ۔ | بارش ۔"),
        ("ሰላም ነው። ደህና።", {}, "ሰላም ነው ። | ደህና ።"),
        ("３．５円だ．はい", {}, "３ ． ５ 円 だ ． | は い"),
        ("Đà Lạt, đẹp.", {"language": "vi"}, "Đà Lạt , đẹp ."),
        ("word, word", {"language": "qq"}, "word , word"),
        ("他买iPad。「好！」ねこ", {"language": "zh"}, "他 买 iPad 。 | 「 好 ！ 」 | ね こ"),
        ("3.5元 了。好", {"characters": True}, "3 . 5 元 了 。 | 好"),
        ("\ufeff \n", {}, ""),
    ],
)
def test_tokens_and_sentences(text, options, expected):
    assert split(text, **options) == expected


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text("aB1.'(\"-é猫。🙂 \t\r\n\u00a0\u3000", max_size=40), st.booleans())
def test_offsets_find_every_visible_character_once(text, characters):
    lines = text.splitlines(keepends=True)
    tokens = [token for sentence in tokenise(lines, characters=characters) for token in sentence]
    assert all(text[start:end] == word for word, start, end in tokens)
    covered = [i for token in tokens for i in range(token.start, token.end)]
    assert covered == [i for i, character in enumerate(text) if not character.isspace()]


def test_a_long_unbroken_run_is_one_token():
    assert split("a " + "(" * 5000 + " be.") == "a " + "(" * 5000 + " be ."


def test_an_endless_sentence_is_broken_at_the_limit():
    sentences = tokenise(["a " * (MAX_SENTENCE_TOKENS + 1)])
    assert list(map(len, sentences)) == [MAX_SENTENCE_TOKENS, 1]


def test_text_is_streamed():
    assert [tokens[0].start for tokens in islice(tokenise(repeat("ab\n")), 3)] == [0, 3, 6]
