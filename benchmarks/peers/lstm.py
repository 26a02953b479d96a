"""Taiyaku's default network and recipe in eager PyTorch, as a peer for training speed.

The equations are those of `Weight.java`. What does not depend on the decoder's state is computed
outside its loop, and padding never reaches the output layer. Its softmax is the whole one, and each
occurrence of a word has its own dropout mask.
"""

import random
from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import rnn

SIZE = 256
BATCH = 64
DROPOUT = 0.25
SMOOTHING = 0.1
RATE = 0.002
WARM_UP_STEPS = 100
DECAYING_SHARE = 0.6
END = 0
PADDING = -1

Pair = tuple[list[int], list[int]]


class Network(nn.Module):
    def __init__(self, source_words: int, target_words: int) -> None:
        super().__init__()
        self.source_table = nn.Embedding(source_words, SIZE)
        self.target_table = nn.Embedding(target_words, SIZE)
        self.encoder = nn.LSTM(SIZE, SIZE, bidirectional=True, batch_first=True)
        self.start = nn.Linear(SIZE, SIZE)
        self.key = nn.Linear(2 * SIZE, SIZE)
        # Each of these two gives the attention's query and the decoder's four gates.
        self.from_word = nn.Linear(SIZE, 5 * SIZE)
        self.from_state = nn.Linear(SIZE, 5 * SIZE, bias=False)
        self.from_context = nn.Linear(2 * SIZE, 4 * SIZE, bias=False)
        self.energy = nn.Linear(SIZE, 1, bias=False)
        self.readout = nn.Linear(4 * SIZE, 2 * SIZE)
        self.output_bias = nn.Parameter(torch.zeros(target_words))
        with torch.no_grad():
            self.source_table.weight.normal_(std=SIZE**-0.5)
            self.target_table.weight.normal_(std=SIZE**-0.5)
            # The forget gates start open.
            self.from_word.bias[2 * SIZE : 3 * SIZE] = 1
            self.encoder.bias_ih_l0[SIZE : 2 * SIZE] = 1
            self.encoder.bias_ih_l0_reverse[SIZE : 2 * SIZE] = 1

    def drop(self, x: Tensor) -> Tensor:
        return functional.dropout(x, DROPOUT, self.training)

    def embed(self, table: nn.Embedding, words: Tensor) -> Tensor:
        return self.drop(table(words.clamp(min=0)) * (SIZE**0.5 / 2))

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        """The logits of each target position that is not padding."""
        padding = source == PADDING
        packed = rnn.pack_padded_sequence(
            self.embed(self.source_table, source),
            (~padding).sum(dim=1),
            batch_first=True,
            enforce_sorted=False,
        )
        values, _ = rnn.pad_packed_sequence(self.encoder(packed)[0], batch_first=True)
        keys = self.key(values)
        hidden = torch.zeros(padding.shape).masked_fill(padding, -torch.inf)

        previous = self.embed(
            self.target_table, functional.pad(target[:, :-1], (1, 0), value=END)
        )
        state = self.start(values[:, 0, SIZE:]).tanh()
        cell = torch.zeros_like(state)
        states, contexts = [], []
        for of_word in self.from_word(previous).unbind(dim=1):
            query, gates = (of_word + self.from_state(state)).split([SIZE, 4 * SIZE], 1)
            energies = self.energy((keys + query.unsqueeze(1)).tanh()).squeeze(2)
            alphas = (energies + hidden).softmax(dim=1)
            context = (alphas.unsqueeze(1) @ values).squeeze(1)
            gates, new = (gates + self.from_context(context)).split([3 * SIZE, SIZE], 1)
            write, keep, show = gates.sigmoid().chunk(3, dim=1)
            cell = keep * cell + write * new.tanh()
            state = show * cell.tanh()
            states.append(state)
            contexts.append(context)

        seen = self.drop(
            torch.cat([torch.stack(states, 1), torch.stack(contexts, 1)], 2)
        )
        pairs = self.readout(torch.cat([seen, previous], 2)[target != PADDING])
        pooled = self.drop(torch.maximum(*pairs.chunk(2, dim=1)))
        return functional.linear(pooled, self.target_table.weight, self.output_bias)


def batches(pairs: list[Pair]) -> list[list[Tensor]]:
    """Sources and targets, padded, in batches of like length and in random order."""
    ordered = sorted(
        random.sample(pairs, len(pairs)), key=lambda pair: (len(pair[1]), len(pair[0]))
    )
    groups = [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]
    return [
        [
            rnn.pad_sequence([torch.tensor(row) for row in side], True, PADDING)
            for side in zip(*group, strict=True)
        ]
        for group in random.sample(groups, len(groups))
    ]


@torch.inference_mode()
def perplexity(network: Network, pairs: list[Pair]) -> float:
    network.eval()
    losses = [
        functional.cross_entropy(
            network(source, target), target[target != PADDING], reduction="none"
        )
        for source, target in batches(pairs)
    ]
    return float(torch.cat(losses).mean().exp())


def train(pairs: list[Pair], development: list[Pair], epochs: int) -> Iterator[float]:
    """Yields the development perplexity after each epoch."""
    random.seed(1)
    torch.manual_seed(1)
    network = Network(*(1 + max(max(pair[side]) for pair in pairs) for side in (0, 1)))
    adam = torch.optim.Adam(network.parameters(), RATE, fused=True)
    step = 0
    for epoch in range(epochs):
        network.train()
        work = batches(pairs)
        for number, (source, target) in enumerate(work):
            step += 1
            done = (epoch + number / len(work)) / epochs
            warmth = min(1, max(step / WARM_UP_STEPS, 20 * done))
            adam.param_groups[0]["lr"] = RATE * min(warmth, (1 - done) / DECAYING_SHARE)
            adam.zero_grad()
            functional.cross_entropy(
                network(source, target),
                target[target != PADDING],
                label_smoothing=SMOOTHING,
            ).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            adam.step()
        yield perplexity(network, development)
