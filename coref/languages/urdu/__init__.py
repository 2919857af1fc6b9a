"""Urdu. Its font is Naskh, as Nastaliq's slanting words would run through the labels over them."""

from pathlib import Path

from coref.languages.orthography import Orthography, phrases
from coref.languages.pack import Examples, Font, Language, Series, letter_table, pronoun_table
from coref.languages.vocabulary import Vocabulary, conjugated
from coref.text.normalization import words

_KIN = words(
    """ماں امی اماں والدہ باپ ابا ابو والد بیٹا بیٹے بیٹی بھائی بہن آپا باجی شوہر بیوی دادا دادی
    نانا نانی چچا چچی ماموں خالہ پھوپھی پوتا پوتی بہو ساس سسر داماد"""
)
_SPEECH_VERBS = words(
    """کہا کہتا کہتی کہتے کہنے بولا بولی بولے بولیں پوچھا بتایا سوچا پکارا چلایا چلائی فرمایا
    سمجھایا"""
)

PACK = Language(
    code="ur",
    font=Font(
        "Noto Naskh Arabic",
        Path(__file__).parent / "fonts/noto-naskh-arabic-arabic-wght-normal.woff2",
        "U+0600-06FF, U+0750-077F, U+0870-08FF, U+200C-200D, U+FB50-FDFF, U+FE70-FEFC",
        weights="400 700",
        size="115%",
    ),
    full_stops=("۔",),
    examples=Examples(
        language="ur",
        name="[زینب قریشی] نے [ملتان] سے کتابیں منگوائیں۔",
        name_in_phrase="[سبی] میلے میں اونٹ بکتے ہیں۔",
        nested_actors="[[لاہور] پولیس] نے راستہ بند کر دیا۔",
        nouns_and_pronouns="[بوڑھے ملاح] نے کشتی کھولی اور [وہ] [گاؤں] کی طرف چل پڑا۔",
        title_with_name="[نمبردار کریم بخش] نے سب کو بلایا۔",
        title_apart="[نورپور] کے [نمبردار] [کریم بخش] نے سب کو بلایا۔",
        genitives="کا، کی، کے",
    ),
    # میں is "in" more often than "I", and تو is "then" more often than "you", so neither is here.
    pronouns=pronoun_table(
        {
            Series.FIRST: "مجھ مجھے مجھی میرا میری میرے",
            Series.FIRST_PLURAL: "ہم ہمیں ہمارا ہماری ہمارے",
            Series.SECOND: """تجھ تجھے تیرا تیری تیرے تم تمہیں تمھیں تمہارا تمہاری تمہارے تمھارا
                تمھاری تمھارے""",
            Series.SECOND_POLITE: "آپ آپکا آپکی آپکے آپکو",
            Series.THIRD: "وہ وہی اس اسی اسے اسکا اسکی اسکے اسکو",
            Series.THIRD_POLITE: "ان انہیں انھیں انہوں انھوں انہی انکا انکی انکے انکو",
            Series.NEAR: "یہ یہی",
            Series.REFLEXIVE: "اپنا اپنی اپنے خود آپس",
            Series.RELATIVE: "جو جس جسے جن جنہیں جنھیں جنہوں جنھوں جہاں",
            Series.HERE: "یہاں یہیں",
            Series.THERE: "وہاں وہیں",
            Series.GROUP: "دونوں تینوں چاروں سب سبھی",
        }
    ),
    possessives=conjugated("میر ہمار تیر تمہار تمھار اپن اسک انک آپک", "ا ی ے"),
    dative_pronouns=words("مجھے ہمیں تجھے تمہیں تمھیں اسے انہیں انھیں جسے جنہیں"),
    demonstratives=words("یہ وہ اس ان اسی انہی یہی وہی"),
    bound_demonstratives=words("اس ان اسی انہی"),
    quantifiers=words("ایک دو تین چار پانچ کچھ کئی کوئی کسی چند ہر سب تمام دوسرا دوسری دوسرے"),
    separate_case_markers=True,
    postpositions=words("نے کو سے میں پر تک کا کی کے والا والی والے"),
    adjectival_postpositions=words("والا والی والے"),
    genitives=words("کا کی کے"),
    ergatives=words("نے"),
    datives=words("کو"),
    plural_endings=words("وں یاں"),
    direct_plural_endings=words("ے"),
    plural_words=words("لوگ دو تین چار پانچ دونوں کئی کچھ چند سب تمام"),
    inflections=(words("یوں یاں وں یں ا ے ی"),),
    word_forming_endings=words("ا ی"),
    particles=words("ہی بھی"),
    negations=words("نہیں نہ مت"),
    conjunctions=words("اور یا و"),
    subordinators=words("کہ لیکن مگر کیونکہ جبکہ تو جب اگر تاکہ بلکہ"),
    complementizers=words("کہ"),
    copulas=words("ہے ہیں ہوں ہو تھا تھی تھے تھیں ہوگا ہوگی"),
    speech_verbs=_SPEECH_VERBS,
    interjections=words("ارے اری او اے اچھا ہاں"),
    name_nouns=words("نام"),
    verbs=words(
        """کیا کیے دیا دی دیے لیا لی گیا گئی گئے گئیں آیا آئی آئے آئیں ہوا ہوئی ہوئے لگا لگی لگے
        رہا رہی رہے گا گی گے کر چاہیے"""
    ),
    titles=words(
        "جناب محترم محترمہ ڈاکٹر پروفیسر مولانا مولوی حاجی حکیم چودھری میاں بیگم صاحب صاحبہ"
    ),
    kin_nouns=_KIN,
    person_nouns=_KIN
    | words(
        """آدمی عورت مرد خاتون شخص لوگ لڑکا لڑکی بچہ بچی بچے بوڑھا بڑھیا دوست سہیلی پڑوسی مہمان
        بادشاہ ملکہ شہزادہ شہزادی وزیر صدر نمبردار کسان مزدور تاجر دکاندار ملاح استاد استانی شاگرد
        وکیل سپاہی چور نوکر مالک مسافر ڈاکیا درزی"""
    ),
    place_nouns=words(
        "ملک صوبہ شہر قصبہ گاؤں ضلع محلہ گھر مکان محل مسجد بازار دکان کھیت جنگل دریا باغ"
    ),
    organization_nouns=words(
        "حکومت جماعت پارٹی ادارہ کمیٹی کمپنی بینک عدالت پولیس فوج اسکول مدرسہ"
    ),
    feminine_nouns=words(
        """ماں امی اماں والدہ بیٹی بہن آپا باجی بیوی دادی نانی چچی خالہ عورت خاتون لڑکی بچی بڑھیا
        سہیلی ملکہ شہزادی استانی بیگم محترمہ صاحبہ"""
    ),
    masculine_nouns=words(
        """باپ ابا ابو والد بیٹا بیٹے بھائی شوہر دادا نانا چچا ماموں آدمی مرد لڑکا بوڑھا بادشاہ
        شہزادہ صاحب"""
    ),
    feminine_endings=words("ی یں"),
    masculine_endings=words("ا ے"),
    letter_names=letter_table(
        """اے:اآع بی:ب سی:چس ڈی:ڈد ای:اع ایف:ف جی:گغ ایچ:ہح آئی:اع جے:ج کے:کخ ایل:ل ایم:م این:ن
        او:ا پی:پ کیو:ق آر:ر ایس:سشص ٹی:ٹتط یو:ای وی:و ڈبلیو:و ایکس:ا وائی:ی زیڈ:زذضظ"""
    ),
    sound_alike=("ثصذضظطح", "سسزززتہ"),
    vocabulary=Vocabulary(
        verbs=_SPEECH_VERBS
        | conjugated(
            """کر کہ رہ چل مل دیکھ سن بول پوچھ سوچ لکھ پڑھ بیٹھ اٹھ رکھ پڑ سک نکل پہنچ لوٹ بھیج
            ہنس کھول""",
            "ا ی ے یں و تا تی تے نا نے",
        )
        | conjugated("ہو جا آ کھا پی لا بتا بنا بلا", "یا ئی ئے ئیں ؤ ؤں تا تی تے نا نے"),
        adverbs=words(
            """اب تب کب ابھی کبھی آج کل پھر پہلے بعد آگے پیچھے اوپر نیچے اندر باہر پاس دور ساتھ
            لیے طرف طرح بہت صرف بس شاید ضرور روز کیوں کون کہاں کیسے جی"""
        ),
        adjectives=conjugated("بڑ چھوٹ اچھ پران پور بوڑھ", "ا ی ے")
        | words("نیا نئی نئے غریب امیر خوش"),
        things=words("دن رات صبح شام وقت سال بات کام دل ہاتھ پانی روٹی کتاب خط دروازہ راستہ کشتی"),
        idle_pronouns=words("یہ یہی اسی وہی جس جن سب سبھی آپس یہیں وہیں"),
        surnames=words("خان احمد علی حسین قریشی صدیقی انصاری شیخ سید مرزا بخش"),
        place_endings=words("پور آباد نگر گڑھ ستان"),
        trailing_titles=words("صاحب صاحبہ"),
    ),
    orthography=Orthography(
        abbreviations=words("ص ج ق م ع ء ھ"),
        final_words=words("ہے ہیں تھا تھی آئی پی جی سی کے بی او"),
        speech_tags=_SPEECH_VERBS | phrases("جواب دیا, آواز دی, کہنے لگا, کہنے لگی, کہنے لگے"),
        edit_links=phrases("ترمیم, ترمیم ماخذ"),
        remarks=phrases("حوالہ درکار, مردہ ربط"),
        namespaces=words("فائل تصویر زمرہ"),
    ),
)
