"""Marathi. It shares Hindi's font, which has Marathi's own shapes of ल and श."""

from coref.languages import hindi
from coref.languages.orthography import Orthography, ending_shapes, phrases
from coref.languages.pack import Examples, Language, Series, letter_table, pronoun_table
from coref.languages.vocabulary import Vocabulary, conjugated
from coref.text.normalization import words

_GENITIVES = "चा ची चे चं च्या"
_CASES = f"ला ने नं ना नी शी कडे कडून साठी वर जवळ बरोबर सोबत मुळे {_GENITIVES}"
_AFTER_A_GENITIVE = "कडे कडून साठी वर शी जवळ बरोबर सोबत मुळे"
_KIN = words(
    """आई बाबा वडील बाप मुलगा मुलगी लेक भाऊ बहीण दादा ताई नवरा बायको पती पत्नी आजी आजोबा काका काकू मामा
    मामी मावशी आत्या नातू नात सून जावई सासू सासरे"""
)
_SPEECH_VERBS = conjugated("म्हणा बोल ओरड उत्तर पुटपुट", "ला ली ले ल्या लो") | words(
    "विचारले विचारलं सांगितले सांगितलं म्हटले म्हटलं म्हणतो म्हणते म्हणतात"
)


def _forms(direct: str, oblique: str, genitive: str) -> str:
    """Adds to a pronoun's direct forms those with a case ending, and with a postposition."""
    cased = conjugated(oblique, _CASES) | conjugated(genitive, _AFTER_A_GENITIVE)
    return " ".join((direct, *cased))


PACK = Language(
    code="mr",
    font=hindi.PACK.font,
    sentence_ends=("।", "॥", "।।"),  # prose has the full stop, and verse has these
    legacy_fonts="Shivaji, Kruti Dev or Shree-Lipi",
    examples=Examples(
        language="mr",
        name="[सुनीता देशपांडे] [साताऱ्याहून] पुस्तके मागवते.",
        name_in_phrase="[माळेगाव] यात्रेत घोडे विकले जातात.",
        nested_actors="[[नाशिक] पोलिसांनी] रस्ता बंद केला.",
        nouns_and_pronouns="[म्हाताऱ्या नावाड्याने] होडी सोडली आणि [तो] [गावाकडे] निघाला.",
        title_with_name="[सरपंच गणपत जाधव] सभेला आले.",
        title_apart="[सोनगावचे] [सरपंच] [गणपत जाधव] सभेला आले.",
        genitives="-चा, -ची, -चे",
        endings="-ला, -ने, -कडे",
    ),
    pronouns=pronoun_table(
        {
            Series.FIRST: _forms("मी मला माझा माझी माझे माझं माझ्या", "", "माझ्या"),
            Series.FIRST_PLURAL: _forms(
                "आम्ही आम्हाला आम्हांला आमचा आमची आमचे आमचं आमच्या आपण आपल्याला", "", "आमच्या"
            ),
            Series.SECOND: _forms("तू तुला तुझा तुझी तुझे तुझं तुझ्या", "", "तुझ्या"),
            Series.SECOND_POLITE: _forms("तुम्ही तुम्हाला तुम्हांला तुमचा तुमची तुमचे तुमचं तुमच्या", "", "तुमच्या"),
            Series.THIRD: _forms("तो ती त्यास तीस", "त्या ति", "त्याच्या तिच्या"),
            Series.THIRD_POLITE: _forms("ते त्या त्यांस", "त्यां", "त्यांच्या"),
            Series.NEAR: _forms("हा ही", "या ह्या हि", "याच्या ह्याच्या हिच्या"),
            Series.NEAR_PLURAL: _forms("हे", "यां ह्यां", "यांच्या ह्यांच्या"),
            Series.REFLEXIVE: _forms("स्वतः आपला आपली आपले आपलं आपल्या", "स्वतः", "आपल्या"),
            Series.RELATIVE: _forms("जो जी जे ज्या", "ज्या जि ज्यां", "ज्याच्या जिच्या ज्यांच्या"),
            Series.HERE: "इथे येथे इथं इकडे इथून",
            Series.THERE: "तिथे तेथे तिथं तिथून",
            Series.GROUP: _forms("दोघे दोघी दोघं तिघे सगळे", "दोघां दोघीं तिघां सगळ्यां सर्वां", ""),
        },
        particles="च ही",
    ),
    possessives=conjugated("माझ तुझ आमच तुमच त्याच तिच त्यांच याच हिच यांच आपल", "ा ी े ं ्या"),
    dative_pronouns=words("मला आम्हाला तुला तुम्हाला त्याला तिला त्यांना याला हिला यांना"),
    demonstratives=words("तो ती ते त्या हा ही हे या ह्या"),
    quantifiers=words("एक एका दोन तीन चार पाच काही कोणी अनेक सर्व सगळे प्रत्येक"),
    genitive_endings=words(_GENITIVES),
    dative_endings=words("ला ना"),
    # Names such as विमला and अश्विनी end as a case does.
    case_endings=dict.fromkeys(words(_CASES), False)
    | dict.fromkeys(words("च्या कडे कडून साठी जवळ बरोबर सोबत मुळे"), True),
    plural_endings=conjugated("ां ीं", _CASES),
    plural_words=words("लोक दोन तीन चार पाच अनेक सर्व सगळे दोघे"),
    inflections=(words(f"{_CASES} हून"), words("ां ीं ्या ा ी े")),
    word_forming_endings=words("ा ी"),
    particles=words("सुद्धा देखील"),
    negations=words("नाही नाहीत नको नका नव्हता नव्हती नव्हते"),
    conjunctions=words("आणि व किंवा अथवा"),
    subordinators=words("की पण परंतु कारण म्हणून जर तर जेव्हा तेव्हा"),
    complementizers=words("की"),
    copulas=words("आहे आहेत आहेस आहोत आहात होता होती होते होतं होत्या"),
    speech_verbs=_SPEECH_VERBS,
    interjections=words("अरे अगं अहो ए"),
    name_nouns=words("नाव"),
    verbs=conjugated("के गे आ दि घेत पाहि झा बस उठ निघा लाग राहि", "ला ली ले लं ल्या"),
    titles=words("श्री श्रीमती सौ कु डॉ प्रा पंडित साहेब राव बाई"),
    kin_nouns=_KIN,
    person_nouns=_KIN
    | words(
        """माणूस स्त्री लोक मूल म्हातारा म्हातारी मित्र मैत्रीण शेजारी पाहुणा राजा राणी मंत्री सरपंच पाटील
        शेतकरी कामगार व्यापारी दुकानदार नावाडी शिक्षक शिक्षिका गुरुजी विद्यार्थी डॉक्टर वकील शिपाई चोर"""
    ),
    place_nouns=words("देश राज्य शहर गाव जिल्हा घर वाडा किल्ला मंदिर बाजार दुकान शेत जंगल नदी डोंगर"),
    organization_nouns=words("सरकार पक्ष संस्था समिती कंपनी बँक न्यायालय पंचायत पोलीस सैन्य शाळा"),
    feminine_nouns=words("आई मुलगी बहीण ताई बायको पत्नी आजी काकू मावशी आत्या सून सासू स्त्री बाई राणी"),
    masculine_nouns=words("बाबा वडील बाप मुलगा भाऊ दादा नवरा पती आजोबा काका नातू जावई सासरे राजा"),
    letter_names=letter_table(
        """ए:अआए बी:बभ सी:चछस डी:डढदध ई:इई एफ:फ जी:गघ एच:ह जे:जझ के:कख एल:ल एम:म एन:न ओ:ओ पी:पफ
        आर:र एस:सश टी:टठतथ यू:उऊ व्ही:व वाय:य"""
    ),
    sound_alike=("ीूईऊशषण", "िुइउससन"),
    vocabulary=Vocabulary(
        verbs=_SPEECH_VERBS,
        adverbs=words("आज उद्या काल आता मग नंतर आधी पुन्हा खूप फार लवकर रोज का काय कोण कुठे कसे हो"),
        idle_pronouns=words("हे ही ते त्या जे जी यावर त्यावर यामुळे त्यामुळे यासाठी त्यासाठी"),
        trailing_titles=words("साहेब राव बाई"),
    ),
    orthography=Orthography(
        abbreviations=words(
            """डॉ प्रा श्री श्रीमती सौ कु चि कै स्व पं ॲड मा इ स पू उदा क्र पृ रु ता जि मु पो दि कि वि पु ल
            गो ग कृ"""
        ),
        final_words=words("आहे आहेत हो का ना ये जा दे घे रे गं मी तू तो ती ते हा ही हे पी जी"),
        visarga_words=words("स्वत अंशत क्रमश विशेषत मूलत सामान्यत साधारणत"),
        visarga_prefixes=words("दु नि स्वत अंत मन पुन"),
        speech_tags=_SPEECH_VERBS,
        case_endings=ending_shapes(_CASES),
        emphatic_endings=frozenset({"च", "ही"}),
        edit_links=phrases("संपादन, स्रोत संपादित करा"),
        remarks=phrases("संदर्भ हवा, मृत दुवा"),
        namespaces=words("चित्र संचिका वर्ग"),
        legacy_fonts=words("shivaji krutidev shreedev dvtt"),
    ),
)
