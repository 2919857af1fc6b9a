"""The reasons for suggested links and mentions, and the notes on a suggester's run."""

from coref.translation import gettext_noop, ngettext_lazy

SENTENCES: dict[str, str | tuple[str, str]] = {
    "link.learned": gettext_noop("The model matches “%(mention)s” with “%(antecedent)s”."),
    "link.learned_speaker": gettext_noop(
        "The model takes “%(antecedent)s” for the speaker, and “%(mention)s” follows."
    ),
    "link.learned_addressee": gettext_noop(
        "The model takes “%(antecedent)s” for the addressee, and “%(mention)s” follows."
    ),
    "link.learned_against": gettext_noop("The model prefers another answer."),
    "link.nothing_against": gettext_noop(
        "This actor is still in the story, and nothing rules it out."
    ),
    "paper.identical: copula": gettext_noop(
        "The sentence says that “%(antecedent)s” is “%(mention)s”."
    ),
    "paper.identical: copula-like verb": gettext_noop(
        "The sentence says that “%(antecedent)s” became or is called “%(mention)s”."
    ),
    "paper.lexical similarity": gettext_noop(
        "“%(mention)s” has the same or nearly the same wording as “%(antecedent)s”."
    ),
    "paper.non-identical: conjunction": gettext_noop(
        "“%(antecedent)s” and “%(mention)s” are listed together, as different actors."
    ),
    "paper.non-identical: consecutive": gettext_noop(
        "“%(mention)s” comes right after “%(antecedent)s”, and one of them is a pronoun."
    ),
    "paper.non-identical: noun modifier": gettext_noop(
        "One of “%(antecedent)s” and “%(mention)s” modifies the other."
    ),
    "paper.non-identical: arguments of one verb": gettext_noop(
        "“%(antecedent)s” and “%(mention)s” play different roles of one verb."
    ),
    "paper.antecedent": gettext_noop(
        "“%(antecedent)s” is the closest noun phrase of the right type before “%(mention)s”."
    ),
    "paper.transitivity": gettext_noop("Other rules link both mentions to the same third one."),
    "bart.string match": gettext_noop("“%(mention)s” has the same wording as “%(antecedent)s”."),
    "bart.first person": gettext_noop("“%(antecedent)s” may be the speaker of “%(mention)s”."),
    "bart.second person": gettext_noop(
        "“%(antecedent)s” may be the one who is called “%(mention)s”."
    ),
    "bart.reflexive": gettext_noop(
        "The reflexive “%(mention)s” comes next after “%(antecedent)s”."
    ),
    "bart.alias": gettext_noop("“%(mention)s” and “%(antecedent)s” may be forms of one name."),
    "bart.appositive": gettext_noop("“%(mention)s” is in apposition to “%(antecedent)s”."),
    "bart.distance": gettext_noop(
        "Pairs at this distance, and of these kinds, were mostly linked in the gold."
    ),
    "mention.recurs": gettext_noop("This word comes back as a name would."),
    "mention.recognised": gettext_noop("Stanza recognises this name."),
    "mention.known_name": gettext_noop("This is a well-known name."),
    "mention.surname": gettext_noop("This is a common surname."),
    "mention.place_ending": gettext_noop("This ends as the names of places do."),
    "mention.person_ending": gettext_noop("This ends as the names of people do."),
    "mention.named": gettext_noop("This is given as a name."),
    "mention.acts": gettext_noop("This word acts in the text, as a name would."),
    "mention.after_title": gettext_noop("This follows a title in the text."),
    "mention.before_title": gettext_noop("This comes before a title in the text."),
    "mention.speaks": gettext_noop("This word speaks in the text, as a name would."),
    "mention.proper_noun": gettext_noop("The parser takes this for a name."),
    "mention.noun_phrase": gettext_noop("This is a noun phrase."),
    "mention.pronoun": gettext_noop("This is a pronoun."),
    "mention.learned": gettext_noop("The model takes these words for a mention."),
    "mention.like_gold": gettext_noop("Words like these are mentions in the gold."),
    "mention.pronoun.first": gettext_noop("This is a first-person singular pronoun."),
    "mention.pronoun.first_plural": gettext_noop("This is a first-person plural pronoun."),
    "mention.pronoun.second": gettext_noop("This is a second-person pronoun."),
    "mention.pronoun.second_polite": gettext_noop("This is a polite second-person pronoun."),
    "mention.pronoun.second_plural": gettext_noop("This is a second-person plural pronoun."),
    "mention.pronoun.third": gettext_noop("This is a third-person singular pronoun."),
    "mention.pronoun.third_polite": gettext_noop(
        "This is a plural or polite third-person pronoun."
    ),
    "mention.pronoun.third_plural": gettext_noop("This is a third-person plural pronoun."),
    "mention.pronoun.near": gettext_noop("This is a near singular pronoun."),
    "mention.pronoun.near_plural": gettext_noop("This is a near plural or polite pronoun."),
    "mention.pronoun.reflexive": gettext_noop("This is a reflexive pronoun."),
    "mention.pronoun.relative": gettext_noop("This is a relative pronoun."),
    "mention.pronoun.here": gettext_noop("This is a near place pronoun."),
    "mention.pronoun.there": gettext_noop("This is a far place pronoun."),
    "mention.pronoun.group": gettext_noop("This is a collective pronoun."),
    "mention.actor_noun": gettext_noop("“%(words)s” often stands for an actor."),
    "mention.outside": gettext_noop("%(source)s says that this is a mention."),
    "link.outside": gettext_noop("%(source)s says that “%(mention)s” is “%(antecedent)s”."),
    "doubt.not_found": gettext_noop("Paatra’s own model does not take these words for a mention."),
    "doubt.new_actor": gettext_noop("Paatra’s own model takes it for a new actor."),
    "doubt.other_actor": gettext_noop("Paatra’s own model takes it for “%(words)s”."),
    "note.outside_left_out": ngettext_lazy(
        "%(count)s mention is not suggested, as it has a gap or no words.",
        "%(count)s mentions are not suggested, as they have a gap or no words.",
    ),
    "note.outside_dropped": ngettext_lazy(
        "%(count)s part of the answer did not fit the text, and was dropped.",
        "%(count)s parts of the answer did not fit the text, and were dropped.",
    ),
    "mention.in_cast": gettext_noop("“%(words)s” is a name in the cast."),
    "mention.tagged_elsewhere": gettext_noop("“%(words)s” is tagged as a name elsewhere."),
    "note.unfitted": gettext_noop(
        "No weights have been fitted for this language, so each rule has its prior."
    ),
    "note.untested": gettext_noop(
        "The shipped model is untested for this language, so it gives no percentages. Check each "
        "suggestion. A manager can train a model on the project’s own gold, under Training."
    ),
    "note.unnamed_language": gettext_noop(
        "Paatra cannot find mentions until it knows the language, and only links yours by their "
        "words. A manager can choose the language under Settings."
    ),
    "note.language_not_covered": gettext_noop(
        "The encoder does not know this language, so Paatra cannot find mentions, and only links "
        "yours by their words. Tag some texts by hand. A manager can then train a model on their "
        "gold, under Training."
    ),
    "note.language_needs_encoder": gettext_noop(
        "In this language only the link model finds mentions, and it needs the encoder. Without "
        "it, Paatra only links yours by their words. An administrator can download it with "
        "“paatra getencoder”."
    ),
    "doubt.unsure": gettext_noop("The model is not sure of this."),
    "note.inexact": gettext_noop(
        "The search for the best partition ran out of time, and used a good one."
    ),
    "note.softened": ngettext_lazy(
        "Hard rules contradicted each other or a person's decision in %(count)s place, "
        "and were treated as soft there.",
        "Hard rules contradicted each other or a person's decision in %(count)s places, "
        "and were treated as soft there.",
    ),
    "note.window": gettext_noop(
        "Mentions are suggested for this part of the text. Ask again further on."
    ),
    "note.rules_alone": gettext_noop("The named rules serve alone, without the encoder. %(error)s"),
    "note.parser_failed": gettext_noop(
        "Stanza could not parse this text. The server's log says why."
    ),
    "note.encoder_failed": gettext_noop(
        "The model’s CRF found the mentions, without its encoder. %(error)s"
    ),
    "note.earlier_model": gettext_noop(
        "The model in use was trained on this text’s gold, so these come from model %(number)s."
    ),
    "note.shipped_model": gettext_noop(
        "The model in use was trained on this text’s gold, so these come from the shipped model."
    ),
    "note.shipped_resolver": gettext_noop(
        "The model in use was trained on this text’s gold, so these come from "
        "the shipped model, with %(resolver)s."
    ),
}
