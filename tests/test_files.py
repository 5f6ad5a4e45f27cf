"""Files as people save them give the clean file's result, or a message that names the cause."""

import json

import pytest

import exactgames as eg

CLEAN = eg.Tournament(names=["Jürgen", "Bo", "Cy"], stacks=[5000, 3000, 1500], payouts=["70.5", 30])
PLAIN = "player,stack,payout\nJürgen,5000,70.5\nBo,3000,30\nCy,1500,\n"


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.replace("\n", "\r\n").encode("cp1252"),
        PLAIN.replace("\n", "\r"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        PLAIN.replace(",", "\t"),
        "Finaltisch, Tag 3;;\n;;\nSPIELER;Chips;Preisgeld (€)\n"
        "Jürgen;5.000;70,50 €\n\nBo;3.000;30,00 €\nCy;1.500;\nGesamt;9.500;100,50 €\n".encode("cp1252"),
        'Seat,Name,Chip Count,Prize\n1,Jürgen,"5,000",$70.50\n2,Bo,3\'000,$30\n3,Cy,1 500,-\n,,"9,500",\n\nSource: '
        "the floor\n",
        ",,,\n,name,stack,payout\n,Jürgen,5000,70½\n,Bo,3000,30\n,Cy,1500\n",
    ],
)
def test_stacks(write, content):
    table = eg.load(write("t.csv", content))
    assert (table.names, table.stacks, table.prizes) == (CLEAN.names, CLEAN.stacks, CLEAN.prizes)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("name;stack\nA;5.000\nB;500\n", ["5.000", "--locale"]),
        ("name,stack\nA,5,000\nB,500\n", ["line 2", "quotes"]),
        ("name,stack\nA,n/a\nB,500\n", ["line 2", "not a number"]),
        ("name,stack\nA,\nB,500\n", ["line 2", "missing"]),
        ("name,stack\nA,5\nB,\n", ["line 3", "no stack"]),
        ("name,stack\nA,5\nB,3\nTotal,9\n", ["line 4", "total"]),
        ("name,stack,chips\nA,5,5\n", ["'stack'", "'chips'"]),
        ("1,5000\n2,3000\n", ["header"]),
        (b"PK\x03\x04\x00\x00\x81\x8d", ["--encoding"]),
    ],
)
def test_an_unclear_table_names_the_cause(run, write, content, words):
    result = run("solve", write("t.csv", content), "--payouts", 1)
    assert result.code == 2 and all(word in result.err for word in ["t.csv", *words]), result.err


def test_encoding_overrules(write):
    assert eg.load(write("t.csv", "name,stack\nŁukasz,5\n".encode("cp1250")), encoding="cp1250", payouts=[1]).names == (
        "Łukasz",
    )


def test_prizes_from_other_files(run, write):
    write("t.csv", "Ann,5\nBo,3\nCy,2\n")
    write("p.csv", "Platz;Preisgeld\n1.;500\n2-3;100\n")
    structures = [{"name": "turbo", "prizes": {"1": 500, "2": 100, "3": 100}}, {"name": "deep", "prizes": {"1": 1}}]
    write("one.json", {"structures": structures[:1]}), write("two.json", {"structures": structures})
    results = [
        run("solve", "t.csv", "--payouts", *words)
        for words in ([500, 100, 100], ["1=500", "2-3=100"], ["p.csv"], ["one.json"], ["two.json#turbo"])
    ]
    assert len(set(results)) == 1 and "300.00" in results[0].out
    assert "#NAME" in run("solve", "t.csv", "--payouts", "two.json").err
    assert eg.load(write("t.json", json.dumps({"kind": "icm", "stacks": [5, 3, 2], "payouts": "one.json"}))).prizes == (
        500,
        100,
        100,
    )
