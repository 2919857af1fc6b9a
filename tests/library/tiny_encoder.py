"""An encoder of a few kilobytes, with random weights, that reads a letter at a time."""

from contextlib import contextmanager
from unittest.mock import patch

from coref.downloads import checksum
from coref.encoder import shipped

LETTERS = [chr(code) for code in (*range(0x21, 0x7F), *range(0x900, 0xA00))]


def build(folder):
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    vocabulary = {piece: n for n, piece in enumerate(["[UNK]", "[CLS]", "[SEP]", *LETTERS])}
    tokenizer = Tokenizer(models.BPE(vocabulary, [], unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]", special_tokens=[("[CLS]", 1), ("[SEP]", 2)]
    )
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, unk_token="[UNK]").save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=16,
        num_hidden_layers=3,
        num_attention_heads=2,
        intermediate_size=16,
        max_position_embeddings=64,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


def build_like_shipped(folder):
    """Builds one with the shipped encoder's layers and files, and returns the list of those."""
    import torch
    from tokenizers import Tokenizer, models
    from transformers import XLMRobertaConfig, XLMRobertaForMaskedLM

    vocabulary = {piece: n for n, piece in enumerate(["<s>", "<pad>", "</s>", "<unk>", *LETTERS])}
    Tokenizer(models.BPE(vocabulary, [], unk_token="<unk>")).save(str(folder / "tokenizer.json"))
    torch.manual_seed(0)
    config = XLMRobertaConfig(
        vocab_size=len(vocabulary),
        hidden_size=16,
        num_attention_heads=2,
        intermediate_size=16,
        max_position_embeddings=514,
        initializer_range=0.3,
    )
    XLMRobertaForMaskedLM(config).save_pretrained(folder)
    paths = (folder / file.name for file in shipped.FILES)
    return tuple(shipped.File(p.name, p.stat().st_size, checksum(p, "sha256")) for p in paths)


@contextmanager
def narrow_heads(monkeypatch):
    """Cuts the shipped heads to the tiny encoder's width. They then go by words and rules alone."""
    from coref.heads import model, networks

    arrays = model.shipped_heads().arrays
    narrow = {name: a[..., :16].copy() for name, a in arrays.items() if a.shape[-1] == 768}
    narrow |= {"mean": narrow["mean"] * 0, "spread": narrow["spread"] * 0 + 1}
    monkeypatch.setattr(networks, "_WIDTH", 16)
    with patch.dict(arrays, narrow):
        networks.loaded.cache_clear()
        yield
    networks.loaded.cache_clear()
