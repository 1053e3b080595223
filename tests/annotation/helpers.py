from itertools import product

QUICK = {"inputs": "word", "hidden_size": 8, "potential": "vanilla", "word_size": 16}
QUICK |= {"epochs": 4, "learning_rate": 0.05, "dropout": 0.0, "word_dropout": 0.0}
SET_QUICK = [part for key, value in QUICK.items() for part in ("--set", f"{key}={value}")]


def notes(**spoilt):
    """64 sentences such as `Ann saw New York today`. `at7="O O O O O"` relabels the eighth."""
    parts = product(
        ("Ann", "Bo", "Cy", "Di"),
        ("saw", "left", "likes", "knows"),
        ("New York", "San Remo"),
        ("today", "again"),
    )
    return [
        (" ".join(words).split(), spoilt.get(f"at{index}", "B-PER O B-LOC I-LOC O").split())
        for index, words in enumerate(parts)
    ]


def conll(sentences):
    return "".join("".join(map("{}\t{}\n".format, *sentence)) + "\n" for sentence in sentences)
