"""The library's results in the shapes that the API answers with."""

from collections.abc import Container, Iterable, Mapping, Sequence

from pomander.collection import Hit, Item, Judgement, Link, Results, Verdict
from pomander.matching.highlight import segments
from pomander.records import LIKELY, Mention, Sighting
from pomander.vocabulary import Vocabulary
from pomander.web.schemas import (
    Finding,
    HitPage,
    HitView,
    ItemView,
    JudgementView,
    LinkView,
    Segment,
)

# Fainter sightings are too many to be worth a person's look.
_WORTH_A_LOOK = 0.15
_NO_SOURCE = ""


def item_view(
    item: Item,
    sightings: Sequence[Sighting] = (),
    mentions: Sequence[Mention] = (),
    searched: Iterable[tuple[int, int]] = (),
) -> ItemView:
    """The item, showing only the evidence that is given."""
    words = [Mention(_NO_SOURCE, 0.0, start, end, "") for start, end in searched]
    return ItemView(
        id=item.id,
        kind=item.kind,
        location=item.location,
        title=item.title,
        creator=item.creator,
        years=item.years,
        page=item.page,
        extra=dict(item.extra),
        verdicts=dict(item.verdicts),
        width=item.width,
        height=item.height,
        language=item.language,
        findings=seen(sightings, item.verdicts) + named(mentions, item.verdicts),
        segments=marked(item.text or "", [*mentions, *words]),
    )


def whole_item(item: Item, vocabulary: Vocabulary) -> ItemView:
    """The item with all that is worth showing."""
    return item_view(item, finest(item.sightings, vocabulary, keep=item.verdicts), item.mentions)


def hit_page(results: Results, vocabulary: Vocabulary) -> HitPage:
    """A page of a search."""
    return HitPage(
        hits=[hit_view(hit, vocabulary) for hit in results.hits],
        total=results.total,
        undated=results.undated,
        sources=list(results.sources),
        message=results.message,
    )


def hit_view(hit: Hit, vocabulary: Vocabulary) -> HitView:
    """A hit, showing only what answers the search."""
    item = hit.item
    if hit.evidence or hit.words:
        sightings = finest(hit.sightings, vocabulary) or hit.sightings[:1]
        view = item_view(item, sightings, hit.mentions, hit.words)
    else:
        # Nothing in particular was looked for, so show what it smells of.
        likely = [one for one in item.sightings if one.score >= LIKELY]
        view = item_view(item, finest(likely, vocabulary), item.mentions)
    return HitView(item=view, score=hit.score, likely=hit.likely, found_by=hit.by)


def link_view(link: Link) -> LinkView:
    """A pair, each side showing only what they share."""
    return LinkView(
        picture=item_view(link.picture, sightings=link.sightings),
        passage=item_view(link.passage, mentions=link.mentions),
        score=link.score,
        sources=list(link.sources),
        verdict=link.verdict,
    )


def judgement_view(judgement: Judgement) -> JudgementView:
    """A verdict, with what it was about."""
    item, passage = judgement.item, judgement.passage
    return JudgementView(
        item=item_view(item, mentions=item.mentions),
        source=judgement.source,
        passage=item_view(passage, mentions=passage.mentions) if passage else None,
        verdict=judgement.verdict,
    )


def finest(
    sightings: Sequence[Sighting], vocabulary: Vocabulary, keep: Container[str] = ()
) -> list[Sighting]:
    """No headings, and a rose is not also labelled a flower, unless it is only possibly a rose."""
    shown = [
        one
        for one in sightings
        if one.score >= _WORTH_A_LOOK
        and (vocabulary[one.source].smell != "none" or one.source in keep)
    ]
    implied = {
        (above, one.score >= LIKELY)
        for one in shown
        for above in vocabulary.lineage(one.source)[1:]
        if above not in keep
    }
    kept = [one for one in shown if (one.source, one.score >= LIKELY) not in implied]
    return sorted(kept, key=lambda one: -one.score)


def seen(sightings: Iterable[Sighting], verdicts: Mapping[str, Verdict]) -> list[Finding]:
    """One finding for each source."""
    distinct = {sighting.source: sighting for sighting in sightings}
    return [
        _finding(one, verdicts).model_copy(update={"box": one.box}) for one in distinct.values()
    ]


def named(mentions: Iterable[Mention], verdicts: Mapping[str, Verdict]) -> list[Finding]:
    """One finding for each source, with all the words that name it."""
    findings: dict[str, Finding] = {}
    for mention in sorted(mentions, key=lambda mention: -mention.score):
        finding = findings.setdefault(mention.source, _finding(mention, verdicts))
        finding.words = list(dict.fromkeys(filter(None, [*finding.words, mention.words])))
        finding.qualities = list(dict.fromkeys([*finding.qualities, *mention.qualities]))
        if finding.tone == "unstated":
            finding.tone = mention.tone
    return list(findings.values())


def marked(text: str, mentions: Iterable[Mention]) -> list[Segment]:
    """Cut here because offsets count code points, which JavaScript does not."""
    return [_segment(piece, mention) for piece, mention in segments(text, mentions)]


def _segment(text: str, mention: Mention | None) -> Segment:
    if mention is None:
        return Segment(text=text)
    if mention.source == _NO_SOURCE:
        return Segment(text=text, highlight="searched")
    if mention.smelled:
        return Segment(text=text, highlight="smelled", source=mention.source, tone=mention.tone)
    return Segment(text=text, highlight="mentioned", source=mention.source)


def _finding(found: Mention | Sighting, verdicts: Mapping[str, Verdict]) -> Finding:
    return Finding(
        source=found.source,
        score=found.score,
        likely=found.score >= LIKELY,
        by="user" if verdicts.get(found.source) == "accepted" else "model",
    )
