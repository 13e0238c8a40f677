"""The named domains: their files, credit and terms."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Domain:
    """`files` are keys of sources.tsv; a domain without any is package data."""

    description: str
    files: tuple[str, ...]
    credit: str
    terms: str
    automatic: bool = False


def _authors(description: str, name: str, corpus: str) -> Domain:
    terms = "No licence file; the paper offers the annotations to the research community"
    return Domain(description, (f"ieee-ci/{name}_amr.txt",), f"Dethlefs 2017; {corpus}", terms)


CATALOGUE = {
    "gre": _authors("Referring expressions", "gre", "GRE3D7 (Viethen and Dale 2011)"),
    "give": _authors("Route instructions", "give", "GIVE-2 (Gargett et al. 2010)"),
    "sail": _authors(
        "Route instructions; a third of the paper's rows",
        "sail",
        "SAIL (MacMahon et al. 2006, Chen and Mooney 2011)",
    ),
    "sfxr": _authors("Restaurant dialogue", "sfxr", "SFX (Wen et al. 2015)"),
    "sfxh": _authors(
        "Hotel dialogue; a tenth of the paper's rows", "sfxh", "SFX (Wen et al. 2015)"
    ),
    "prince": Domain(
        "The Little Prince, in standard AMR",
        tuple(f"little-prince/amr-bank-struct-v1.6-{p}.txt" for p in ("training", "dev", "test")),
        "Banarescu et al. 2013 and the AMR Bank's annotators",
        "None stated for the data",
    ),
    "refcoco": Domain(
        "Referring expressions",
        ("refcoco/refcoco_refdf.json.gz",),
        "Kazemzadeh et al. 2014, Yu et al. 2016; this copy by Zarrieß and colleagues",
        "None stated",
        automatic=True,
    ),
    "sfxh-full": Domain(
        "Hotel dialogue, all rows",
        tuple(f"rnnlg/hotel/{part}.json" for part in ("train", "valid", "test")),
        "Wen et al. 2015",
        "Apache-2.0",
        automatic=True,
    ),
    "sail-full": Domain(
        "Route instructions, all rows",
        tuple(f"sail/{name}.settrc" for name in ("grid", "jelly", "l")),
        "MacMahon et al. 2006, Chen and Mooney 2011; this copy by Artzi and Zettlemoyer 2013",
        "The repository is GPL-2.0-or-later",
        automatic=True,
    ),
    "e2e": Domain(
        "Restaurant records; the cleaned development and test parts",
        ("e2e/devel-fixed.no-ol.csv", "e2e/test-fixed.csv"),
        "Novikova et al. 2017; cleaned by Dušek et al. 2019",
        "CC BY-SA 4.0 for the original; none stated in the cleaned copy",
    ),
    "laptop": Domain(
        "Dialogue acts about laptops",
        tuple(f"rnnlg/laptop/{part}.json" for part in ("train", "valid", "test")),
        "Wen et al. 2016",
        "Apache-2.0",
    ),
    "demo-parcels": Domain("Parcel messages, as records", (), "Model-written for amrnlg", "MIT"),
    "demo-source": Domain("A warehouse with robots", (), "Model-written for amrnlg", "MIT"),
    "demo-target": Domain("A botanical garden", (), "Model-written for amrnlg", "MIT"),
}
