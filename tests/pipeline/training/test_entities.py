import json
from dataclasses import replace

import pytest
import torch

from models.entities import contextual
from models.entities.folder import check_model
from models.entities.network import Network
from models.entities.tagger import Tagger
from models.entities.training import loop
from pipeline import Contextual, evaluate, train
from pipeline.training.corpus import Corpus
from pipeline.training.entities import train_tagger
from tests.labelled import EAGER, SENTENCES, TINY, tiny_settings, write_examples
from tests.pipeline.jobs import snapshot


@pytest.fixture
def data(tmp_path):
    return write_examples(tmp_path / "data.jsonl")


def trained(data, output, settings, **options):
    return train_tagger(
        [data], data, output, settings, device="cpu", **{"report": lambda _: None, **options}
    )


def f1(tagger, data):
    corpus = Corpus.read(data, tagger.network.config)
    return corpus.score(corpus.predict(tagger), tagger.network.config)["all"].f1


@pytest.mark.parametrize(
    "model",
    [
        {},
        {"potential": "max"},
        {"potential": "naive", "nesting": False},
        {"order": "outermost"},
        {"word_table": True},
    ],
)
def test_a_model_overfits_nested_sentences_and_answers_the_same_after_reloading(
    data, tmp_path, model
):
    tagger = trained(data, tmp_path / "model", tiny_settings(model))
    assert tagger.network.config.levels == 3
    assert f1(tagger, data) == 100

    tagger.save(tmp_path / "copy")
    corpus = Corpus.read(data, tagger.network.config)
    assert corpus.predict(Tagger.load(str(tmp_path / "copy"), "cpu")) == corpus.predict(tagger)


def test_the_papers_sgd_schedule_learns_too(data, tmp_path):
    settings = tiny_settings(
        {"mixed_units": 0}, optimiser="sgd", rate=0.1, weight_decay=1e-8, epochs=60
    )
    assert f1(trained(data, tmp_path / "model", settings), data) == 100


def test_adversarial_training_reads_each_batch_again_made_harder(data, tmp_path, monkeypatch):
    learn, losses = loop.Trainer._learn, []
    monkeypatch.setattr(
        loop.Trainer, "_learn", lambda *given: losses.append(learn(*given)) or losses[-1]
    )
    assert f1(trained(data, tmp_path / "model", tiny_settings(adversarial=0.05)), data) == 100
    assert losses
    assert all(plain < shifted for plain, shifted in zip(losses[::2], losses[1::2], strict=True))


def test_a_seed_repeats_and_a_killed_training_resumes_to_the_same_model(
    data, tmp_path, monkeypatch
):
    settings = tiny_settings(epochs=4, dropout=0.3, word_dropout=1.0, batch_sentences=2)
    undisturbed = trained(data, tmp_path / "a", settings).model_id
    assert trained(data, tmp_path / "b", settings, seed=1).model_id != undisturbed

    step = loop.Trainer._step

    def dying(self, batch, optimiser, progress, batches):
        if progress.step == 7:
            raise KeyboardInterrupt
        step(self, batch, optimiser, progress, batches)

    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop.Trainer, "_step", dying)
        trained(data, tmp_path / "c", settings)
    with pytest.raises(ValueError, match="unfinished training with other data, settings or seed"):
        trained(data, tmp_path / "c", settings, seed=1)
    said = []
    assert trained(data, tmp_path / "c", settings, report=said.append).model_id == undisturbed
    assert "Resuming epoch 3 at batch 1." in said


def test_the_best_epoch_is_kept_and_not_the_last(data, tmp_path, monkeypatch):
    scores, weights = iter([10, 30, 20]), []
    judge = loop.Trainer._judge

    def score(tagger):
        weights.append(tagger.network.crf.transition_scores.detach().clone())
        return next(scores)

    monkeypatch.setattr(
        loop.Trainer, "_judge", lambda self, p: setattr(self, "score", score) or judge(self, p)
    )
    tagger = trained(data, tmp_path / "model", tiny_settings(epochs=3))
    assert [tagger.network.crf.transition_scores.equal(epoch) for epoch in weights] == [
        False,
        True,
        False,
    ]


def test_starting_from_a_model_keeps_what_it_knew_and_adds_new_types(data, tmp_path):
    first = trained(data, tmp_path / "first", tiny_settings())
    more = write_examples(tmp_path / "more.jsonl", ["a [ANIMAL quokka] has [CELL liver cells]"])
    barely = trained(more, tmp_path / "barely", tiny_settings(epochs=1, rate=1e-6), init=first)
    assert barely.network.config.types == ("CELL", "CHEMICAL", "DNA", "PROTEIN", "ANIMAL")
    assert f1(barely, data) == 100
    assert f1(trained(more, tmp_path / "fully", tiny_settings(), init=first), more) == 100


def test_unusable_spans_are_counted_with_their_lines_and_score_as_misses(tmp_path):
    records = [
        {"text": "alpha beta gamma", "entities": [[0, 10, "A"], [6, 16, "A"]]},
        {"text": "alphabet soup", "entities": [[0, 5, "A"]]},
        {"text": "delta ray gun", "entities": [[0, 5, "A"], [0, 9, "A"]]},
    ]
    data = tmp_path / "data.jsonl"
    data.write_text("\n".join(map(json.dumps, records)))
    said = []
    tagger = trained(
        str(data), tmp_path / "model", tiny_settings({"levels": 1}), report=said.append
    )

    problems = [
        json.loads(line)
        for line in (tmp_path / "model/span_problems.jsonl").read_text().splitlines()
    ]
    assert [(p["kind"], p["line"], p["text"]) for p in problems] == [
        ("crossing", 1, "beta gamma"),
        ("misaligned", 2, "alpha"),
        ("too deep", 3, "delta ray"),
    ]
    assert f"{data}: 1 span too deep, left out:" in said
    assert f1(tagger, str(data)) == pytest.approx(50)  # 2 right of 3 found and 5 given


def test_word_vectors_start_the_table_and_set_its_width(data, tmp_path):
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("2 3\nzinc 1 2 3\nCopper 4 5 6\n")
    words = trained(
        data, tmp_path / "m", tiny_settings(epochs=1, rate=0.0, word_vectors=str(vectors))
    ).network.words
    assert words.table.weight[[words.word_rows["zinc"], words.word_rows["copper"]]].tolist() == [
        [1, 2, 3],
        [4, 5, 6],
    ]


def test_the_unknown_word_is_trained(data, tmp_path):
    rows = [
        trained(
            data, tmp_path / str(odds), tiny_settings(epochs=2, weight_decay=0.0, word_dropout=odds)
        ).network.words.table.weight[0]
        for odds in (0.0, 1.0)
    ]
    assert not torch.allclose(*rows)


@pytest.fixture
def original(tmp_path):
    """A tiny BERT, saved in `bert`."""
    transformers = pytest.importorskip("transformers")
    pieces = "[PAD] [UNK] [CLS] [SEP] [MASK] cell ##s zinc lor ##vin the gene".split()
    shape = {
        "hidden_size": 16,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "intermediate_size": 32,
    }
    bert = transformers.BertModel(transformers.BertConfig(vocab_size=len(pieces), **shape))
    bert.save_pretrained(tmp_path / "bert")
    transformers.BertTokenizer(
        vocab={piece: row for row, piece in enumerate(pieces)}
    ).save_pretrained(tmp_path / "bert")
    return bert


@pytest.mark.parametrize(("asked", "kept"), [(1, 1), (5, 2)])
def test_a_transformer_keeps_its_first_layers(data, tmp_path, original, asked, kept):
    config, training = tiny_settings({"transformer": str(tmp_path / "bert")})
    training = replace(training, transformer_layers=asked, epochs=1)
    layers = trained(
        data, tmp_path / "model", (config, training)
    ).network.contextual.encoder.encoder
    assert len(layers.layer) == kept
    assert layers.layer[0].output.dense.weight.equal(original.encoder.layer[0].output.dense.weight)


@pytest.mark.parametrize("scaled", [False, True])
def test_a_transformers_vectors_are_scaled_as_in_its_training(data, tmp_path, original, scaled):
    original.encoder.layer[1].output.LayerNorm.weight.data.fill_(10)
    original.save_pretrained(tmp_path / "bert")
    model = {"transformer": str(tmp_path / "bert")}
    trained(data, tmp_path / "model", tiny_settings(model, transformer_scaled=scaled, epochs=1))
    network = Tagger.load(str(tmp_path / "model"), "cpu").network
    sizes = network.contextual(Corpus.read(data, network.config).passages[0]).square().mean(1)
    assert sizes.allclose(torch.tensor(1.0)) == scaled


def test_in_bfloat16_a_transformer_gives_nearly_the_same_vectors(
    data, tmp_path, original, monkeypatch
):
    monkeypatch.setattr(contextual, "has_bfloat16", lambda device: True)
    source = contextual.Transformer.pretrained(str(tmp_path / "bert"), fine_tune=False).eval()
    passages = Corpus.read(data, tiny_settings({})[0]).passages[0]
    exact = source(passages)
    source.in_bfloat16 = True
    assert not source(passages).equal(exact)
    torch.testing.assert_close(source(passages), exact, atol=0.05, rtol=0)


@pytest.mark.parametrize("fine_tune", [False, True])
def test_a_transformer_is_frozen_or_fine_tuned_and_travels_in_the_model_folder(
    data, tmp_path, original, fine_tune
):
    trained(
        data,
        tmp_path / "model",
        tiny_settings({"transformer": str(tmp_path / "bert"), "fine_tune": fine_tune}),
    )
    (tmp_path / "bert").rename(tmp_path / "gone")
    tagger = Tagger.load(str(tmp_path / "model"), "cpu")
    assert f1(tagger, data) == 100
    before, after = (
        bert.encoder.layer[1].output.dense.weight
        for bert in (original, tagger.network.contextual.encoder)
    )
    assert before.equal(after) != fine_tune

    if not fine_tune:
        passage = replace(
            Corpus.read(data, tagger.network.config).passages[0][0], words=["lorvin", *["the"] * 5]
        )
        layers = original.eval()(
            torch.tensor([[2, 8, 9, *[10] * 5, 3]]), output_hidden_states=True
        ).hidden_states
        torch.testing.assert_close(
            tagger.network.contextual([passage])[0], torch.cat(layers)[:, 1:3].mean((0, 1))
        )


def test_of_an_encoder_with_a_decoder_only_the_encoder_is_kept(data, tmp_path, original):
    from transformers import BartConfig, BartModel

    sizes = {"layers": 3, "attention_heads": 2, "ffn_dim": 32}
    shape = {f"{half}_{name}": sizes[name] for half in ("encoder", "decoder") for name in sizes}
    bart = BartModel(BartConfig(vocab_size=12, d_model=16, pad_token_id=0, **shape))
    bart.save_pretrained(tmp_path / "bert")  # beside BERT's tokenizer
    model = {"transformer": str(tmp_path / "bert"), "fine_tune": True}
    settings = tiny_settings(model, transformer_layers=2, frozen_layers=1, epochs=1)
    kept = trained(data, tmp_path / "model", settings).network.contextual.state_dict()
    before = bart.state_dict()
    assert all(name.startswith("encoder.") and "layers.2" not in name for name in kept)
    changed = [name for name in kept if not kept[name].equal(before[name])]
    assert changed
    assert all(name.startswith("encoder.layers.1.") for name in changed)


def test_the_commands_train_from_columns_and_print_and_draw_scores(tmp_path, capsys):
    pytest.importorskip("matplotlib")
    columns = tmp_path / "data.conll"
    columns.write_text(
        "IL-2\tB-PROTEIN\tB-DNA\ngene\tO\tI-DNA\nworks\tO\tO\n\nno\tO\tO\ngene\tO\tO\n"
    )
    settings = tmp_path / "tiny.json"
    settings.write_text(json.dumps({**TINY, **EAGER}))
    model, image = str(tmp_path / "model"), tmp_path / "chunks.png"
    assert (
        train.main(
            [f"--train={columns}", f"--dev={columns}", f"--output={model}", f"--config={settings}"]
        )
        == 0
    )
    assert check_model(model).config.types == ("DNA", "PROTEIN")

    capsys.readouterr()
    assert evaluate.main(["--model", model, "--data", str(columns), "--heat_map", str(image)]) == 0
    table = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    for row in ("type DNA", "type PROTEIN", "level 1", "level 2", "inside another"):
        assert f"{row} 100.00 100.00 100.00 1" in table
    assert "all 100.00 100.00 100.00 2" in table
    assert image.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        ('{"text": "a", "entities": []}\n{"text": "b"', "", "data.jsonl, line 2"),
        ('{"text": "a", "entities": []}', "", "no entity to learn from"),
        (None, "epocs = 3", "did you mean 'epochs'"),
        (None, "potential = 'sum'", "one of naive, max, logsumexp"),
        (None, "lstm_layers = 0", "lstm_layers"),
    ],
)
def test_a_wrong_call_names_its_cause(tmp_path, capsys, content, settings, message):
    data = write_examples(tmp_path / "data.jsonl", SENTENCES)
    if content:
        (tmp_path / "data.jsonl").write_text(content)
    (tmp_path / "s.toml").write_text(settings)
    assert (
        train.main(
            [
                "--train",
                data,
                "--dev",
                data,
                f"--output={tmp_path}/m",
                f"--config={tmp_path}/s.toml",
            ]
        )
        == 2
    )
    assert message in capsys.readouterr().err


def test_the_shipped_model_can_be_corrected_with_a_few_sentences(tmp_path):
    data = write_examples(
        tmp_path / "data.jsonl", ["[SHIP Vorley Star] and [SHIP Ostrel Dawn] left [LOC Perth]."] * 3
    )
    command = [
        "--train",
        data,
        "--dev",
        data,
        "--init",
        "default",
        "--epochs",
        "25",
        "--output",
        str(tmp_path / "m"),
    ]
    assert train.main(command) == 0
    tagger = Tagger.load(str(tmp_path / "m"), "cpu")
    assert tagger.network.config.types == (*check_model(None).config.types, "SHIP")
    assert f1(tagger, data) == 100


@pytest.fixture
def command(data, tmp_path):
    def run(output, *flags, **settings):
        (tmp_path / "s.json").write_text(json.dumps({**TINY, **EAGER, "epochs": 2, **settings}))
        paths = [f"--train={data}", f"--dev={data}", f"--output={tmp_path / output}"]
        return train.main([*paths, f"--config={tmp_path}/s.json", *flags])

    return run


def test_a_finished_training_is_left_alone_and_another_is_refused_there(command, tmp_path, capsys):
    assert command("m") == 0
    before = snapshot(tmp_path / "m")
    assert command("m") == 0
    assert command("m", "--seed=1") == command("m", announcement_steps=True) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert snapshot(tmp_path / "m") == before
    assert command("m", "--seed=1", "--overwrite") == 0
    assert snapshot(tmp_path / "m") != before


def test_a_training_that_died_before_its_first_checkpoint_is_not_finished(command, monkeypatch):
    def die(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(loop, "save_checkpoint", die)
        assert command("m") == 130
    assert command("m") == 0


def test_settings_given_with_init_are_applied_even_at_their_defaults(command, tmp_path):
    command("first", potential="max", nesting=False, passage_tokens=50)
    assert (
        command("second", f"--init={tmp_path}/first", potential="logsumexp", passage_tokens=96) == 0
    )
    config = check_model(str(tmp_path / "second")).config
    assert (config.potential, config.passage_tokens, config.nesting) == ("logsumexp", 96, False)


def test_capital_reach_may_be_lifted_from_the_shipped_model(data, tmp_path):
    (tmp_path / "s.toml").write_text("capital_reach = 0")
    flags = [
        "--init=default",
        "--epochs=1",
        f"--config={tmp_path}/s.toml",
        f"--output={tmp_path}/m",
    ]
    assert train.main([f"--train={data}", f"--dev={data}", *flags]) == 0
    assert check_model(str(tmp_path / "m")).config.capital_reach == 0


def test_a_shape_that_init_cannot_take_is_refused(command, tmp_path, capsys):
    command("first")
    assert command("second", f"--init={tmp_path}/first", lstm_layers=2) == 2
    assert "lstm_layers is 1, not 2" in capsys.readouterr().err


def test_a_model_keeps_the_width_of_its_feature_bits(data, tmp_path):
    tagger = trained(data, tmp_path / "m", tiny_settings({"feature_bits": 60}))
    assert tagger.network.flags.in_features == 60
    assert f1(tagger, data) == 100


class Lengths(Contextual):
    def __init__(self, width):
        super().__init__()
        self.width, self.table = width, torch.nn.Embedding(20, width)

    def forward(self, passages):
        return self.table(torch.tensor([len(word) for each in passages for word in each.words]))

    def description(self):
        return {"width": self.width}


def test_a_subclass_of_contextual_is_trained_saved_and_reloaded(data, tmp_path, monkeypatch):
    plain = trained(data, tmp_path / "plain", tiny_settings(epochs=1)).network
    start = Tagger(Network(plain.config, plain.vocabulary, Lengths(4)))
    tagger = trained(data, tmp_path / "m", tiny_settings(), init=start)
    assert type(tagger.network.contextual) is Lengths
    assert f1(tagger, data) == 100

    monkeypatch.delitem(contextual._CLASSES, "Lengths")
    with pytest.raises(ValueError, match="needs Lengths"):
        Tagger.load(str(tmp_path / "m"))
    installed = tmp_path / "lengths-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: lengths\nVersion: 1\n")
    (installed / "entry_points.txt").write_text(
        f"[ampersand.contextual]\nLengths = {__name__}:Lengths"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert f1(Tagger.load(str(tmp_path / "m")), data) == 100
