"""How Bengali is written down."""

from coref.languages.orthography import Orthography, ending_shapes, phrases
from coref.languages.vocabulary import conjugated
from coref.text.normalization import words

_SHORT_TITLES = "ড ডা মো মি মোহা মুহা মোসা মোছা"

ORTHOGRAPHY = Orthography(
    abbreviations=words(
        f"""{_SHORT_TITLES} মু প্রফে প্রো অধ্যা অ্যাড এ্যাড এড অব অবঃ লে লেফ জেনা ব্রি ব্রিগে ক্যাপ্ট মেজ
        ইঞ্জি প্রকৌ মাও মৌ আলহা সা রা রহ আ হা খ্রি খ্রী খৃ পূ আনু পৃ হি বাং ইং নং লি কো প্রা মি কিমি সেমি
        সম্পা অনু দ্র ডব্লিউ ডাব্লিউ কিউ এক্স ওয়াই জেড পিএইচ এসসি"""
    ),
    final_words=words("না নি কি কী সে যে গো রে মা তো হ্যাঁ কে এল ও আর পা গা চা ঘি বৌ ঝি ঘা গাঁ"),
    visarga_words=words(
        f"""{_SHORT_TITLES} খ্রি পৃ লি পুন প্রাত নম ছি উ আ বা ক্রমশ প্রায়শ বস্তুত মূলত সাধারণত প্রধানত
        বিশেষত প্রথমত দ্বিতীয়ত অন্তত সম্ভবত আপাতত ফলত কার্যত স্বভাবত"""
    ),
    visarga_prefixes=words("দু নি অত অন্ত প্রাত পুন মন অধ বহি স্বত ইত বয় শির যশ তপ চতু সুখদু পরদু"),
    numbered_nouns=words("ভাগ খণ্ড অধ্যায় পর্ব শ্রেণি শ্রেণী অঙ্ক সর্গ পরিচ্ছেদ পরিশিষ্ট বিশ্বযুদ্ধ টাইপ গ্রেড"),
    speech_tags=conjugated("বল ডাক হাঁক ভাব শুধা শুধো জানা চেঁচা ধমকা বোঝা", "ল লো লে লেন লাম লুম")
    | conjugated("বল কহ ডাক হাঁক ভাব", "িল িলেন িলাম িত িতেন")
    | conjugated("শুধা জানা চেঁচা", "ইল ইলেন ইলাম")
    | words(
        "বলে বলেই বলিয়া বলিয়াই বলেন বলি বলত বলতেন বলছে বলেছিল বলেছিলেন বল্লে বল্লেন কহে জিজ্ঞাসা জিজ্ঞেস"
    )
    | frozenset(
        f"{noun} {verb}"
        for nouns, verbs in (
            ("উত্তর জবাব ধমক ডাক হাঁক হুকুম", "দিল দিলো দিলে দিলেন দিলাম দেয় দেন এল"),
            ("প্রশ্ন চিৎকার জিগগেস জিগ্যেস", "করল করলো করলে করলেন করলাম করিল করিলেন করে করেন"),
            ("চেঁচিয়ে গর্জে ধমকে", "উঠল উঠলো উঠলেন ওঠে"),
            ("জানতে", "চাইল চাইলো চাইলেন চাইলাম চায়"),
        )
        for noun in words(nouns)
        for verb in words(verbs)
    ),
    title_endings=frozenset({"বাবু", "দা", "দি", "মশাই", "মশায়"}),
    case_endings=ending_shapes("কে ের/র/য়ের ে/য়/য়ে েতে/তে/তে েরে/রে/রে রা দের দেরকে সহ"),
    emphatic_endings=frozenset({"ই", "ও"}),
    edit_links=phrases("সম্পাদনা, উৎস সম্পাদনা"),
    remarks=phrases(
        """তথ্যসূত্র প্রয়োজন, স্পষ্টকরণ প্রয়োজন, যাচাই প্রয়োজন, স্থায়ীভাবে অকার্যকর সংযোগ, অকার্যকর সংযোগ,
        কখন?, কে?, কোথায়?, কার মতে?"""
    ),
    note_labels=words("টীকা নোট"),
    namespaces=words("চিত্র ফাইল বিষয়শ্রেণী"),
    legacy_fonts=words("sutonnymj sutonnyemj sutonnycmj sutonnyii sulekhat boishakhi bntt"),
)
