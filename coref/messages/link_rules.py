"""What each rule of the link model says about a link. A code is `rule.` and the rule's name."""

from coref.translation import gettext_noop

SENTENCES: dict[str, str | tuple[str, str]] = {
    "rule.same words": gettext_noop("“%(mention)s” repeats “%(antecedent)s”."),
    "rule.same stems": gettext_noop("“%(mention)s” is “%(antecedent)s” in another form."),
    "rule.spelling variant": gettext_noop(
        "“%(mention)s” looks like another spelling of “%(antecedent)s”."
    ),
    "rule.shortened to the head": gettext_noop(
        "“%(mention)s” is a shorter form of “%(antecedent)s”."
    ),
    "rule.same personal name": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” give the same name."
    ),
    "rule.acronym": gettext_noop(
        "One of “%(mention)s” and “%(antecedent)s” is made of the other’s initials."
    ),
    "rule.same head": gettext_noop("“%(mention)s” and “%(antecedent)s” end in the same word."),
    "rule.shared word": gettext_noop("“%(mention)s” and “%(antecedent)s” share a word."),
    "rule.shared name word": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” share a distinctive word."
    ),
    "rule.part of a name": gettext_noop("“%(mention)s” is part of the name “%(antecedent)s”."),
    "rule.part of a description": gettext_noop(
        "“%(mention)s” is part of the description “%(antecedent)s”."
    ),
    "rule.lengthened": gettext_noop("“%(mention)s” is a fuller form of “%(antecedent)s”."),
    "rule.recent repetition": gettext_noop("“%(antecedent)s” was used only a few sentences ago."),
    "rule.compound head": gettext_noop(
        "One of “%(mention)s” and “%(antecedent)s” is a compound that ends in the other."
    ),
    "rule.clipped head": gettext_noop("“%(mention)s” and “%(antecedent)s” begin alike."),
    "rule.spelled-out letters": gettext_noop(
        "“%(mention)s” is an abbreviation, and could stand for “%(antecedent)s”."
    ),
    "rule.synonym": gettext_noop("“%(mention)s” and “%(antecedent)s” mean much the same."),
    "rule.class noun": gettext_noop(
        "One of “%(mention)s” and “%(antecedent)s” says what the other is."
    ),
    "rule.other class": gettext_noop(
        "“%(antecedent)s” is a well-known name for something other than “%(mention)s”."
    ),
    "rule.same role": gettext_noop("“%(mention)s” and “%(antecedent)s” name the same role."),
    "rule.same count": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” have the same numeral or quantifier."
    ),
    "rule.other count": gettext_noop("“%(mention)s” and “%(antecedent)s” are not counted alike."),
    "rule.same noun, other number": gettext_noop(
        "Only one of “%(mention)s” and “%(antecedent)s” is plural."
    ),
    "rule.title of the same name": gettext_noop(
        "“%(mention)s” is the title of a name that matches “%(antecedent)s”."
    ),
    "rule.same owner": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” have the same genitive before them."
    ),
    "rule.other owner": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” have different genitives before them."
    ),
    "rule.other name": gettext_noop("“%(mention)s” and “%(antecedent)s” are different names."),
    "rule.unrelated names": gettext_noop(
        "“%(mention)s” has no word in common with “%(antecedent)s”."
    ),
    "rule.unrelated personal names": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” are the names of different people."
    ),
    "rule.unrelated nouns": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” are different kinds of thing."
    ),
    "rule.unrelated roles": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” are different words for people."
    ),
    "rule.conflicting modifiers": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” have different modifiers."
    ),
    "rule.titles of other names": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” are the titles of different names."
    ),
    "rule.title of another name": gettext_noop(
        "“%(mention)s” is the title of a name that is not “%(antecedent)s”."
    ),
    "rule.only the inner mention matches": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” match only in a mention nested in one of them."
    ),
    "rule.apposition": gettext_noop(
        "“%(antecedent)s” is the title or description of “%(mention)s”."
    ),
    "rule.after a noun": gettext_noop("“%(mention)s” directly follows the noun “%(antecedent)s”."),
    "rule.after a name": gettext_noop("“%(mention)s” directly follows “%(antecedent)s”."),
    "rule.persons side by side": gettext_noop(
        "“%(antecedent)s” stands just before “%(mention)s”, as a title would."
    ),
    "rule.after a well-known name": gettext_noop(
        "“%(antecedent)s” is a well-known name, and no title for “%(mention)s”."
    ),
    "rule.two titles": gettext_noop(
        "“%(antecedent)s” and “%(mention)s” look like two titles of one person."
    ),
    "rule.brackets": gettext_noop("“%(mention)s” is in brackets after “%(antecedent)s”."),
    "rule.copula": gettext_noop("The sentence says that “%(antecedent)s” is “%(mention)s”."),
    "rule.naming": gettext_noop(
        "One of “%(antecedent)s” and “%(mention)s” is given as the other’s name."
    ),
    "rule.nested": gettext_noop("“%(mention)s” is inside “%(antecedent)s”."),
    "rule.conjunction": gettext_noop("“%(antecedent)s” and “%(mention)s” are listed together."),
    "rule.genitive": gettext_noop("“%(antecedent)s” is the genitive of “%(mention)s”."),
    "rule.co-arguments": gettext_noop(
        "“%(antecedent)s” and “%(mention)s” play different roles in one clause."
    ),
    "rule.same clause": gettext_noop("“%(antecedent)s” and “%(mention)s” are in one clause."),
    "rule.subject of the clause": gettext_noop(
        "“%(antecedent)s” is the subject of the clause that “%(mention)s” is in."
    ),
    "rule.not reflexive": gettext_noop(
        "For its own subject, “%(antecedent)s”, "
        "a reflexive would be used in place of “%(mention)s”."
    ),
    "rule.possessive, not reflexive": gettext_noop(
        "For its own subject, “%(antecedent)s”, "
        "a reflexive possessive would be used in place of “%(mention)s”."
    ),
    "rule.two pronouns in a clause": gettext_noop(
        "The pronouns “%(antecedent)s” and “%(mention)s” play different roles in one clause."
    ),
    "rule.reflexive of the agent": gettext_noop(
        "“%(mention)s” is reflexive, and “%(antecedent)s” is the agent of its sentence."
    ),
    "rule.same pronoun, close by": gettext_noop(
        "“%(mention)s” carries on from the pronoun “%(antecedent)s”, just before."
    ),
    "rule.same pronoun, lately": gettext_noop(
        "The same pronoun, “%(antecedent)s”, was used for this actor lately."
    ),
    "rule.same pronoun": gettext_noop(
        "The same pronoun, “%(antecedent)s”, has been used for this actor."
    ),
    "rule.both plural": gettext_noop("“%(mention)s” is plural, and so is this actor."),
    "rule.plural for singular": gettext_noop(
        "“%(mention)s” is plural, but this actor has been singular."
    ),
    "rule.singular for plural": gettext_noop(
        "“%(mention)s” is singular, but this actor has been plural."
    ),
    "rule.polite for plural": gettext_noop("This actor is plural."),
    "rule.both polite": gettext_noop(
        "This actor has had a polite or plural pronoun, like “%(mention)s”."
    ),
    "rule.polite for plain": gettext_noop(
        "“%(mention)s” is polite or plural, but this actor has had a plain pronoun."
    ),
    "rule.plain for polite": gettext_noop(
        "“%(mention)s” is plain, but this actor has had a polite or plural pronoun."
    ),
    "rule.both respected": gettext_noop(
        "This actor has had a polite verb or pronoun, as “%(mention)s” does."
    ),
    "rule.respected for plain": gettext_noop(
        "“%(mention)s” shows respect, but this actor has had a plain verb or pronoun."
    ),
    "rule.plain for respected": gettext_noop(
        "“%(mention)s” is plain, but this actor has had a polite verb or pronoun."
    ),
    "rule.both feminine": gettext_noop("“%(mention)s” is feminine here, and so is this actor."),
    "rule.feminine for masculine": gettext_noop(
        "“%(mention)s” is feminine here, but this actor is masculine."
    ),
    "rule.masculine for feminine": gettext_noop(
        "“%(mention)s” is masculine here, but this actor is feminine."
    ),
    "rule.named": gettext_noop("This actor has a name."),
    "rule.described": gettext_noop("This actor has been described by a noun."),
    "rule.types seem to differ": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” seem to be different types of actor."
    ),
    "rule.types seem to match": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” seem to be the same type of actor."
    ),
    "rule.a place for a person": gettext_noop(
        "“%(mention)s” is said of people, but this actor seems to be a place."
    ),
    "rule.pronoun for a place": gettext_noop(
        "In a story “%(mention)s” is mostly a person, but this actor seems to be a place."
    ),
    "rule.seems a person": gettext_noop("This actor seems to be a person."),
    "rule.seems a place": gettext_noop("This actor seems to be a place."),
    "rule.within 0 sentences": gettext_noop("“%(antecedent)s” is in the same sentence."),
    "rule.within 1 sentences": gettext_noop("“%(antecedent)s” is in the sentence before."),
    "rule.within 2 sentences": gettext_noop("“%(antecedent)s” is two sentences back."),
    "rule.within 4 sentences": gettext_noop("“%(antecedent)s” is a few sentences back."),
    "rule.within 8 sentences": gettext_noop("“%(antecedent)s” is at most eight sentences back."),
    "rule.within 16 sentences": gettext_noop("“%(antecedent)s” is at most sixteen sentences back."),
    "rule.among the latest 1": gettext_noop("No other actor that fits has been mentioned since."),
    "rule.among the latest 2": gettext_noop(
        "Only one other actor that fits has been mentioned since."
    ),
    "rule.among the latest 3": gettext_noop(
        "Only two other actors that fit have been mentioned since."
    ),
    "rule.among the latest 5": gettext_noop("Few other actors that fit have been mentioned since."),
    "rule.mentioned 8 times": gettext_noop("This actor has been mentioned at least 8 times."),
    "rule.mentioned 4 times": gettext_noop("This actor has been mentioned at least 4 times."),
    "rule.mentioned 2 times": gettext_noop("This actor has been mentioned at least 2 times."),
    "rule.previous mention": gettext_noop("“%(antecedent)s” is the mention just before."),
    "rule.latest subject": gettext_noop("“%(antecedent)s” is the latest subject."),
    "rule.recent subject": gettext_noop("“%(antecedent)s” is a recent subject."),
    "rule.same case": gettext_noop(
        "“%(antecedent)s” is close by and in the same case as “%(mention)s”."
    ),
    "rule.both agents": gettext_noop("“%(antecedent)s” and “%(mention)s” are both agents."),
    "rule.recent object": gettext_noop("“%(antecedent)s” is a recent object."),
    "rule.recent genitive": gettext_noop("“%(antecedent)s” is a recent genitive."),
    "rule.recent but nested": gettext_noop("“%(antecedent)s” is only part of a larger mention."),
    "rule.speaker": gettext_noop("“%(mention)s” is the speaker, and “%(antecedent)s” is speaking."),
    "rule.speaker again": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” are both the speaker of these words."
    ),
    "rule.hearer": gettext_noop("“%(mention)s” and “%(antecedent)s” are both the one spoken to."),
    "rule.speaker and hearer": gettext_noop(
        "One of “%(mention)s” and “%(antecedent)s” is speaking to the other."
    ),
    "rule.named as this party": gettext_noop(
        "“%(mention)s” is speaking or spoken to, and the text calls that one “%(antecedent)s”."
    ),
    "rule.named as the other party": gettext_noop(
        "“%(mention)s” is one side of a conversation, "
        "and the text calls the other side “%(antecedent)s”."
    ),
    "rule.acted before speaking": gettext_noop(
        "No speaker is named for “%(mention)s”, and “%(antecedent)s” acted just before."
    ),
    "rule.third person for the hearer": gettext_noop(
        "“%(mention)s” is spoken about, but “%(antecedent)s” is spoken to."
    ),
    "rule.third person for the speaker": gettext_noop(
        "“%(mention)s” is in what “%(antecedent)s” says."
    ),
    "rule.reported subject": gettext_noop(
        "“%(mention)s” is the subject of what “%(antecedent)s” reports."
    ),
    "rule.third party": gettext_noop(
        "One of “%(mention)s” and “%(antecedent)s” is in the conversation, "
        "and the other is spoken about."
    ),
    "rule.reply": gettext_noop(
        "This is a reply, so speaker and hearer have changed places since “%(antecedent)s”."
    ),
    "rule.same part in the last turn": gettext_noop(
        "“%(antecedent)s” had the same part in the last turn of speech."
    ),
    "rule.answer": gettext_noop(
        "This answers the turn with “%(antecedent)s”, so speaker and hearer have changed places."
    ),
    "rule.same part in an answer": gettext_noop(
        "This answers the turn with “%(antecedent)s”, so the same one would not keep that part."
    ),
    "rule.speaks on": gettext_noop(
        "“%(antecedent)s” spoke last, and “%(mention)s” goes on speaking."
    ),
    "rule.taking turns": gettext_noop("“%(antecedent)s” had the same part two turns ago."),
    "rule.narrator": gettext_noop("“%(mention)s” and “%(antecedent)s” are both the narrator."),
    "rule.both narrated": gettext_noop(
        "“%(antecedent)s” is close by in the narration, outside any speech."
    ),
    "rule.same turn": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” are in the same turn of speech."
    ),
    "rule.has spoken": gettext_noop("This actor has spoken before."),
    "rule.own relative": gettext_noop(
        "“%(mention)s” is a relative of “%(antecedent)s”, and so someone else."
    ),
    "rule.relative that follows": gettext_noop(
        "“%(mention)s” has “%(antecedent)s” as a relative, and so is someone else."
    ),
    "rule.other kin": gettext_noop("“%(mention)s” and “%(antecedent)s” are different relatives."),
    "rule.nouns of different sexes": gettext_noop(
        "One of “%(mention)s” and “%(antecedent)s” is a word for a man, and the other for a woman."
    ),
    "rule.relative of the same actor": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” are the same actor’s."
    ),
    "rule.relative of another actor": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” are different actors’."
    ),
    "rule.owned by the same actor": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” are the same actor’s."
    ),
    "rule.owned by another actor": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” are different actors’."
    ),
    "rule.new: someone's relative": gettext_noop(
        "“%(mention)s” is introduced as someone’s relative, and so may be new."
    ),
    "rule.new: definite": gettext_noop("“%(mention)s” has a demonstrative."),
    "rule.new: indefinite": gettext_noop("“%(mention)s” is indefinite, so it may be a new actor."),
    "rule.new: after a genitive": gettext_noop(
        "“%(mention)s” is introduced by a genitive, so it may be a new actor."
    ),
    "rule.new: plural": gettext_noop("A plural such as “%(mention)s” is often a new group."),
    "rule.new: three words": gettext_noop(
        "A mention as long as “%(mention)s” is often a new actor."
    ),
    "rule.new: two words": gettext_noop(
        "A full phrase such as “%(mention)s” is often a new actor."
    ),
    "rule.new: nested": gettext_noop("“%(mention)s” is inside another mention."),
    "rule.new: agent": gettext_noop("“%(mention)s” is an agent."),
    "rule.new: place": gettext_noop("A place such as “%(mention)s” is often new."),
    "rule.new: organization": gettext_noop("An organization such as “%(mention)s” is often new."),
    "rule.new: role": gettext_noop("A role such as “%(mention)s” is often a new person."),
    "rule.new: recurs": gettext_noop(
        "The wording of “%(mention)s” comes back later, as a new actor’s would."
    ),
    "rule.new: every actor is tagged": gettext_noop(
        "“%(mention)s” may well be new, in a text whose minor actors are tagged too."
    ),
    "rule.new: pronoun, every actor tagged": gettext_noop(
        "A pronoun is seldom new in a text whose minor actors are tagged too."
    ),
    "rule.new: spoken": gettext_noop("“%(mention)s” is in speech."),
    "rule.new: addressed": gettext_noop("“%(mention)s” is spoken to."),
    "rule.parse: copula": gettext_noop(
        "In the parse, one of “%(antecedent)s” and “%(mention)s” is the predicate of the other."
    ),
    "rule.parse: conjunction": gettext_noop(
        "In the parse, “%(antecedent)s” and “%(mention)s” are conjuncts."
    ),
    "rule.parse: modifier": gettext_noop(
        "In the parse, one of “%(antecedent)s” and “%(mention)s” modifies the other."
    ),
    "rule.parse: co-arguments": gettext_noop(
        "In the parse, “%(antecedent)s” and “%(mention)s” are arguments of one verb."
    ),
    "rule.parse: subject": gettext_noop(
        "In the parse, “%(antecedent)s” is a subject in this sentence."
    ),
    "rule.parse: two proper nouns": gettext_noop(
        "“%(mention)s” and “%(antecedent)s” are tagged as different proper nouns."
    ),
    "rule.parse: singular for plural": gettext_noop(
        "“%(mention)s” is tagged as singular, but this actor as plural."
    ),
}
