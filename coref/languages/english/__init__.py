"""English. Its letters are in the interface's own font."""

from coref.languages.orthography import Orthography, phrases
from coref.languages.pack import Examples, Language, Series, pronoun_table
from coref.languages.vocabulary import Vocabulary
from coref.text.normalization import words

_KIN = words(
    """mother father mum mom dad parent son daughter child brother sister husband wife uncle aunt
    nephew niece cousin grandmother grandfather grandson granddaughter"""
)
_SPEECH_VERBS = words(
    """said says asked asks replied answered cried shouted called whispered muttered exclaimed
    added continued explained told thought demanded begged"""
)

PACK = Language(
    code="en",
    clitics=words("s m d re ve ll"),
    examples=Examples(
        language="en",
        name="[Clara Benson] ordered the books from [Leeds].",
        name_in_phrase="Horses are sold at the [Appleby] fair.",
        nested_actors="[The [Bristol] police] closed the road.",
        nouns_and_pronouns="[The old ferryman] took the oars, and [he] rowed to [the village].",
        title_with_name="[Mayor Helen Ward] called a meeting.",
        title_apart="[Oakham]’s [mayor], [Helen Ward], called a meeting.",
        genitives="’s, of",
    ),
    pronouns=pronoun_table(
        {
            Series.FIRST: "I me my mine myself",
            Series.FIRST_PLURAL: "we us our ours ourselves",
            Series.SECOND: "you your yours yourself yourselves thou thee thy thine",
            Series.THIRD: "he him his she her hers it its",
            Series.THIRD_PLURAL: "they them their theirs",
            Series.REFLEXIVE: "himself herself itself themselves",
            Series.RELATIVE: "who whom whose",
            Series.HERE: "here",
            Series.THERE: "there",
            Series.GROUP: "both everyone everybody",
        }
    ),
    possessives=words("my our your thy his her its their whose"),
    demonstratives=words("this that these those"),
    articles=words("a an the"),
    quantifiers=words("a an the one two three four five some any many several every each all"),
    separate_case_markers=True,
    postpositions=words("’s 's"),
    genitives=words("’s 's"),
    plural_words=words(
        "two three four five many several all these those people men women children"
    ),
    negations=words("not never"),
    conjunctions=words("and or"),
    subordinators=words("but because if when while although though unless until"),
    copulas=words("am is are was were"),
    medial_copula=True,
    speech_verbs=_SPEECH_VERBS,
    interjections=words("oh hey hello please yes"),
    name_nouns=words("name"),
    verbs=words("has have had do does did will would can could shall should may might must"),
    titles=words(
        """mr mrs ms mr. mrs. ms. dr dr. prof prof. miss sir madam lord lady professor captain
        colonel reverend"""
    ),
    kin_nouns=_KIN,
    person_nouns=_KIN
    | words(
        """man men woman women boy girl children baby person people family friend neighbour
        neighbor guest stranger king queen prince princess president minister mayor judge lawyer
        doctor nurse teacher student farmer soldier officer servant master merchant driver priest
        thief"""
    ),
    place_nouns=words(
        """country state city town village house home palace church temple market shop farm forest
        river lake sea mountain island station garden street"""
    ),
    organization_nouns=words(
        "government party council committee company bank court police army team school university"
    ),
    feminine_nouns=words(
        """woman girl mother mum mom daughter sister wife aunt niece grandmother granddaughter
        queen princess lady madam miss mrs ms"""
    ),
    masculine_nouns=words(
        """man boy father dad son brother husband uncle nephew grandfather grandson king prince
        lord sir mr"""
    ),
    vocabulary=Vocabulary(
        verbs=_SPEECH_VERBS
        | words(
            """be been being went go goes came come saw see took take gave give got get made make
            knew know found left sat stood ran brought kept put let looked wanted"""
        ),
        adverbs=words(
            """of to in on at by for from with without into onto over under about after before
            behind near through across along up down out off away back as than so then now very
            too also only just again still soon always often yes no what which where why how"""
        ),
        adjectives=words("old young little small big great good bad poor rich new own other"),
        things=words(
            "day night morning evening time year hand head eyes door water money way thing"
        ),
        idle_pronouns=words("it its itself there here both everyone everybody"),
    ),
    orthography=Orthography(
        abbreviations=words(
            """mr mrs ms messrs dr prof rev hon st mt capt col gen lt sgt maj gov sen jr sr vs cf
            viz approx dept ph a i"""
        ),
        final_words=words("i"),
        number_abbreviations=words(
            "no nos vol ch chap fig art p pp jan feb mar apr jun jul aug sep sept oct nov dec"
        ),
        speech_tags=_SPEECH_VERBS,
        edit_links=phrases("edit, edit source"),
        remarks=phrases(
            """citation needed, clarification needed, dead link, permanent dead link, page needed,
            verification needed, failed verification, better source needed, update, when?, who?,
            where?, which?, by whom?, according to whom?"""
        ),
        note_labels=phrases("note, nb, n, lower-alpha"),
        namespaces=phrases("file, image, category"),
    ),
)
