"""What a user would write with transformers: SigLIP 2 in float32, on every core."""

import torch
from PIL import Image
from transformers import AutoModel, AutoProcessor, AutoTokenizer

BATCH = 8  # The fastest of 1, 8 and 16 on a CPU.
CHUNK = 62


class Peer:
    """Its loading is never timed, though Pomander's is wherever a whole process is."""

    def __init__(self, model):
        self.model = AutoModel.from_pretrained(model).eval()
        self.processor = AutoProcessor.from_pretrained(model)
        self.bert = AutoTokenizer.from_pretrained("google-bert/bert-base-multilingual-cased")

    @torch.inference_mode()
    def pictures(self, paths):
        vectors = []
        for start in range(0, len(paths), BATCH):
            images = [Image.open(path).convert("RGB") for path in paths[start : start + BATCH]]
            inputs = self.processor(images=images, return_tensors="pt")
            vectors.append(self.model.vision_model(inputs["pixel_values"]).pooler_output)
        return torch.nn.functional.normalize(torch.cat(vectors))

    @torch.inference_mode()
    def texts(self, texts):
        inputs = self.processor(
            text=texts, padding="max_length", max_length=64, truncation=True, return_tensors="pt"
        )
        batches = inputs["input_ids"].split(4 * BATCH)
        vectors = [self.model.text_model(batch).pooler_output for batch in batches]
        return torch.nn.functional.normalize(torch.cat(vectors))

    def chunks(self, text):
        tokens = self.bert.tokenize(text)
        pieces = [tokens[start : start + CHUNK] for start in range(0, len(tokens), CHUNK)]
        return [self.bert.convert_tokens_to_string(piece).lower() for piece in pieces]

    def pair_by_pair(self, pairs):
        """The paper's recipe, as the paper runs it."""
        return [
            (self.texts(self.chunks(pair["text"])) @ self.pictures([pair["image"]])[0]).mean()
            for pair in pairs
        ]

    def batched(self, pairs):
        """The same, with each distinct picture and chunk encoded once."""
        paths = list(dict.fromkeys(pair["image"] for pair in pairs))
        chunks = {text: self.chunks(text) for text in {pair["text"] for pair in pairs}}
        distinct = list({chunk for own in chunks.values() for chunk in own})
        picture = dict(zip(paths, self.pictures(paths), strict=True))
        chunk = dict(zip(distinct, self.texts(distinct), strict=True))
        return [
            (torch.stack([chunk[c] for c in chunks[pair["text"]]]) @ picture[pair["image"]]).mean()
            for pair in pairs
        ]
