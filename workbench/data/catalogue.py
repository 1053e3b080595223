"""The corpora that have names: their files, columns, addresses, licences and credit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files

from workbench.data.locate import Remote

GITHUB = "https://raw.githubusercontent.com"


@dataclass(frozen=True, kw_only=True)
class Entry:
    language: str
    tasks: Mapping[str, int | None]  # task -> its label column; the first task is the default
    files: Mapping[str, tuple[str, ...]]  # split -> the names that its file goes by
    licence: str
    credit: str
    url: str | None = None  # the folder that holds the files; None where users bring their own
    source: str | None = None  # where users get their own
    format: str | None = None
    # Sentences in train, dev and test, to check a download that has no checksum.
    sentences: tuple[int, int, int] | None = None
    # task -> a training file in another format, read only if it is on disk and the real one is not
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    encoding: str = "utf-8"  # of the files that have their first name; copies are UTF-8


def remote(name: str, split: str) -> Remote | None:
    entry = CATALOGUE[name]
    if entry.url is None:
        return None
    file = entry.files[split][0]
    listed = files("workbench.data").joinpath("checksums.txt").read_text().splitlines()
    checksums = {path: checksum for checksum, path in map(str.split, listed)}
    return Remote(f"{entry.url}/{file}", checksums.get(f"{name}/{file}"))


def _conll_files(prefix: str) -> dict[str, tuple[str, ...]]:
    return {
        "train": (f"{prefix}.train", "train.txt"),
        "dev": (f"{prefix}.testa", "valid.txt", "dev.txt"),
        "test": (f"{prefix}.testb", "test.txt"),
    }


def _treebank(
    treebank: str,
    prefix: str,
    commit: str,
    sentences: tuple[int, int, int],
    licence: str,
    credit: str,
    release: str = "2.4",
    **stand_ins: str,
) -> Entry:
    return Entry(
        language=prefix[:2],
        tasks={"upos": None, "xpos": None, "segmentation": None},
        files={split: (f"{prefix}-ud-{split}.conllu",) for split in ("train", "dev", "test")},
        url=f"{GITHUB}/UniversalDependencies/UD_{treebank}/{commit}",
        sentences=sentences,
        stand_ins=stand_ins,
        licence=licence,
        credit=f"Universal Dependencies {release}, {treebank}: {credit}",
    )


_NLTK_COPIES = f"{GITHUB}/teropa/nlp/f89bc5a15b516208de1cfe2abe9692b7ed9a43e2/resources/corpora"
_CONLL_2002 = "Research in the context of the CoNLL-2002 shared task only; no commercial use"
_CONLL_2003 = "https://www.clips.uantwerpen.be/conll2003/ner/"

CATALOGUE = {
    "conll2000": Entry(
        language="en",
        tasks={"chunking": 2, "np-chunking": 2, "xpos": 1},
        files={"train": ("train.txt",), "test": ("test.txt",)},
        url=f"{_NLTK_COPIES}/conll2000",
        licence="None stated, and the text is from the Penn Treebank: research use only",
        credit="Tjong Kim Sang and Buchholz (2000)",
    ),
    "conll2002-es": Entry(
        language="es",
        tasks={"ner": -1},
        files=_conll_files("esp"),
        url=f"{_NLTK_COPIES}/conll2002",
        licence=_CONLL_2002,
        credit="Tjong Kim Sang (2002); EFE news labelled by TALP (UPC) and CLiC (Barcelona)",
    ),
    "conll2002-nl": Entry(
        language="nl",
        tasks={"ner": -1},
        files=_conll_files("ned"),
        url=f"{_NLTK_COPIES}/conll2002",
        licence=_CONLL_2002,
        credit="Tjong Kim Sang (2002); De Morgen labelled by the Atranos project (Antwerp)",
    ),
    "conll2003-en": Entry(
        language="en",
        tasks={"ner": -1, "chunking": -2, "np-chunking": -2, "xpos": -3},
        files=_conll_files("eng"),
        source=f"{_CONLL_2003}, with the Reuters corpus from NIST",
        licence="The Reuters text needs a signed agreement",
        credit="Tjong Kim Sang and De Meulder (2003)",
    ),
    "conll2003-de": Entry(
        language="de",
        tasks={"ner": -1, "chunking": -2, "xpos": -3},
        files=_conll_files("deu"),
        source=f"{_CONLL_2003}, with the ECI Multilingual Text corpus from the LDC",
        encoding="latin-1",
        licence="The ECI text needs a paid licence",
        credit="Tjong Kim Sang and De Meulder (2003)",
    ),
    "vi-chunk": Entry(
        language="vi",
        tasks={"chunking": 2, "np-chunking": 2},
        files={"train": ("vi-chunk.train",)},
        url=f"{GITHUB}/lupanh/vTools/0d474534a1db5fdc9538cd77b73fc46d8ec81690/data/Chunk",
        licence="None stated: research use only",
        credit="vTools (VLSP 2013), distributed by Mai-Vu Tran and Duc-Trong Le",
    ),
    "vlsp-chunk": Entry(
        language="vi",
        tasks={"chunking": 2, "np-chunking": 2},
        files={split: (f"chunk_{split}.txt",) for split in ("train", "dev", "test")},
        source="https://vlsp.org.vn/",
        licence="Needs a signed agreement",
        credit="The Association for Vietnamese Language and Speech Processing",
    ),
    "penn-treebank": Entry(
        language="en",
        tasks={"xpos": None},
        files={split: (f"{split}.txt", f"{split}.conllu") for split in ("train", "dev", "test")},
        source="the LDC (LDC99T42; export sections 0-18, 19-21 and 22-24 as columns or word/TAG)",
        licence="Needs a paid licence",
        credit="Marcus, Santorini and Marcinkiewicz (1993)",
    ),
    "nlpcc2016-weibo": Entry(
        language="zh",
        tasks={"segmentation": None},
        files={"train": ("nlpcc2016-word-seg-train.dat",), "dev": ("nlpcc2016-wordseg-dev.dat",)},
        format="segmented",
        source="the organisers of the NLPCC 2016 word segmentation task, at Fudan University",
        licence="Needs a signed agreement",
        credit="Qiu, Qian and Shi (2016)",
    ),
    "wnut17": Entry(
        language="en",
        tasks={"ner": -1},
        files={
            "train": ("wnut17train.conll",),
            "dev": ("emerging.dev.conll",),
            "test": ("emerging.test.annotated",),
        },
        url=f"{GITHUB}/leondz/emerging_entities_17/e52a2d2a71ac1a051ca2d532eef28653c5c02603",
        licence="CC BY 4.0",
        credit="Derczynski, Nichols, van Erp and Limsopatham (2017), with crowd annotators",
    ),
    "ud-en-ewt": _treebank(
        "English-EWT", "en_ewt", "af81601a79ab8882ee02961ce4638c05b5b5b6a2", (12543, 2002, 2077),
        "CC BY-SA 4.0",
        "Silveira, Dozat, Manning, Schuster, Bauer, Connor, de Marneffe, Schneider, Bowman, Zhu "
        "and Galbraith",
    ),
    "ud-de-gsd": _treebank(
        "German-GSD", "de_gsd", "bca2be0e3924af227b8900b02272771924d8d581", (13814, 799, 977),
        "CC BY-NC-SA 3.0 US", "Petrov, Seeker, McDonald, Nivre, Zeman and Boyd",
    ),
    "ud-it-isdt": _treebank(
        "Italian-ISDT", "it_isdt", "2c40652ca5c1f41946946717ad5792d5b5f23278", (13121, 564, 482),
        "CC BY-NC-SA 3.0", "Bosco, Lenci, Montemagni and Simi", xpos="it_isdt_train_tagged.txt",
    ),
    "ud-id-gsd": _treebank(
        "Indonesian-GSD", "id_gsd", "488d72ead9183f5a1f792f467c99f6c70bd86b9a", (4477, 559, 557),
        "CC BY-NC-SA 3.0 US", "McDonald, Nivre, Zeman and Larasati",
    ),
    "ud-nl-alpino": _treebank(
        "Dutch-Alpino", "nl_alpino", "757c0c424c482ba2be463630dfaa1aaed7224695", (12269, 718, 596),
        "CC BY-SA 4.0", "Zeman, Žabokrtský, Bouma and van Noord",
    ),
    "ud-hi-hdtb": _treebank(
        "Hindi-HDTB", "hi_hdtb", "5668e5f8423fe1b9f134ffb43585db51bfde78b1", (13304, 1659, 1684),
        "CC BY-NC-SA 4.0", "Bhat, Zeman and others",
    ),
    "ud-zh-gsd": _treebank(
        "Chinese-GSD", "zh_gsd", "0155b4399b17d4598131546067aa462897330816", (3997, 500, 500),
        "CC BY-NC-SA 4.0", "Shen, McDonald and Zeman",
    ),
    "ud1.4-zh-gsd": _treebank(
        "Chinese-GSD", "zh", "1daf680fe41f39e71cfe83311121cbd13f954d2e", (3997, 500, 500),
        "CC BY-NC-SA 4.0", "Shen and McDonald", release="1.4",
    ),
    "ud-ja-gsd": _treebank(
        "Japanese-GSD", "ja_gsd", "f557d7f39ddab603b1c7aa614cfd6f277072a386", (7125, 511, 550),
        "CC BY-NC-SA 3.0 US",
        "Kanayama, Asahara, Miyao, Tanaka, McDonald, Nivre, Zeman, Matsumoto, Mori and Uematsu",
    ),
    "ud-en-partut": _treebank(
        "English-ParTUT", "en_partut", "f49187d95de7a1a780c0ca5c5e756f11ca73f862", (1781, 156, 153),
        "CC BY-NC-SA 4.0", "Bosco and Sanguinetti",
    ),
    "ud-vi-vtb": _treebank(
        "Vietnamese-VTB", "vi_vtb", "0edef6d63df949aea0494c6d4ff4f91bb1959019", (1400, 800, 800),
        "CC BY-SA 4.0", "Nguyễn Thị Lương, Hà Mỹ Linh, Lê Hồng Phương and Nguyễn Thị Minh Huyền",
    ),
}  # fmt: skip
