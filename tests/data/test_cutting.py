"""Raw text is cut as the training tokens were."""

import pytest

from workbench import Sentence
from workbench.data.cutting import Cutting
from workbench.data.cutting_learner import learn_cutting
from workbench.data.text import tokenise

FIVE = ["ash", "elm", "fir", "oak", "yew"]


def sentences(lines):
    rows = ([word.replace("+", " ") for word in line.split()] for line in lines)
    return [Sentence(words, ["O"] * len(words)) for words in rows]


def learned(train, dev=(), language=None):
    return learn_cutting(sentences(train), sentences(dev), Cutting("salt"), language, False)


def cut(text, cutting):
    found = tokenise([text], cutting=cutting)
    return " | ".join(" ".join(t.text.replace(" ", "+") for t in tokens) for tokens in found)


@pytest.mark.parametrize(
    ("train", "text", "expected"),
    [
        (["Give co-trimox now ."], "Give co-amoxi, 5-fluoro.", "Give co-amoxi , 5-fluoro ."),
        (
            ["an e-mail", *(f"{tree} - lined" for tree in FIVE)],
            "An e-mail, tree-lined",
            "An e-mail , tree - lined",
        ),
        ([f"{tree} - 2" for tree in FIVE], "IL-2 rose", "IL - 2 rose"),
        ([f"de l' {tree}" for tree in FIVE], "de l'eau", "de l' eau"),
        (["I don't , cannot"], "We don't, cannot.", "We don't , cannot ."),
        (["To Lima,Peru a...b"], "Lima,Peru Oslo,Rome x...y", "Lima,Peru Oslo , Rome x ... | y"),
        (["Give 10mg now"], "Give 25mg now", "Give 25mg now"),
        (["Los EE.UU. van ."], "Los EE.UU. van. Sí.", "Los EE.UU. van . | Sí ."),
        (["see no. 5", "say no .", "or no ."], "Say no. Go", "Say no . | Go"),
        (
            [f"An {tree}, a {tree}." for tree in FIVE],
            "Dr. Lund left, ran. Go.",
            "Dr. Lund left, ran. | Go.",
        ),
        (["ở Hà+Nội ."], "Hà Nội và Hà Lan", "Hà+Nội và Hà Lan"),
        (["我们 在 云栖镇 。"], "云栖镇在。我们", "云栖镇 在 。 | 我们"),
        (["他 在 1 9 9 8 年"], "在2024年", "在 2 0 2 4 年"),
        (["ฉัน ไป ตลาด", "แม่ กิน ข้าว"], "แม่ไปตลาด ฉันกินข้าว", "แม่ ไป ตลาด ฉัน กิน ข้าว"),
        (["Owls hunt , mice hide ."], "A well-known owl didn't.", "A well - known owl did n't ."),
    ],
)
def test_text_is_cut_as_the_tokens_were(train, text, expected):
    assert cut(text, learned(train)) == expected


def test_it_knows_when_it_cannot_find_the_words_of_dev():
    train = ["我们 昨天 去了 云栖镇"]
    assert learned(train, ["我们 去了 云栖镇"] * 10).missed == 0
    assert learned(train, ["他们 去了"] * 10).missed == 0.5
    assert learned(["Owls hunt"], ["Owls hunt at-night"]).missed == 0  # too few words to tell
    assert learned(["ở Hà_Nội"], ["ở Hà_Nội"] * 10, "vi").missed == 0.5


def test_what_was_known_stays():
    first = learned(["Los EE.UU. van"])
    second = learn_cutting(sentences(["co-trimox"]), [], first, None, False)
    assert cut("EE.UU. anti-viral", second) == "EE.UU. anti-viral"
