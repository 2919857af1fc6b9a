"""The files that MMAX2 needs beside the documents, to show and edit them."""

from collections.abc import Iterable, Iterator

from coref.annotation import Speech
from coref.formats.io.output import File
from coref.formats.mmax2.scheme import CANONICAL, HEAD, SPEECH

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
CHAIN = "coref_class"
MEMBERS = "split_antecedent"
TYPE = "entity_type"

_COMMON_PATHS = """\
<common_paths>
<basedata_path>Basedata/</basedata_path>
<markable_path>Markables/</markable_path>
<scheme_path>Schemes/</scheme_path>
<style_path>Styles/</style_path>
<customization_path>Customizations/</customization_path>
<views><stylesheet>text.xsl</stylesheet></views>
<annotations>
<level name="coref" schemefile="coref_scheme.xml" customization_file="coref_customization.xml"\
>$_coref_level.xml</level>
<level name="sentence" schemefile="sentence_scheme.xml" \
customization_file="sentence_customization.xml">$_sentence_level.xml</level>
{speech}</annotations>
</common_paths>"""

_RELATIONS = f"""\
<attribute id="{CHAIN}" name="{CHAIN}" type="markable_set" style="rcurve" color="green" width="2" \
add_to_markableset_text="Same entity" remove_from_markableset_text="Not the same entity" \
adopt_into_markableset_text="Move to this entity" merge_into_markableset_text="Merge the entities">
<value id="{CHAIN}_value" name="{CHAIN}"/>
</attribute>
<attribute id="{MEMBERS}" name="{MEMBERS}" type="markable_pointer" style="lcurve" color="blue" \
width="2" point_to_markable_text="Add a member" remove_pointer_to_markable_text="Remove the member">
<value id="{MEMBERS}_unset" name="not_set"/><value id="{MEMBERS}_set" name="set"/>
</attribute>
<attribute id="{CANONICAL}" name="{CANONICAL}" type="nominal_button">
<value id="{CANONICAL}_no" name="no"/><value id="{CANONICAL}_yes" name="yes"/>
</attribute>"""

_SPEECH_LEVEL = f"""\
<level name="{SPEECH}" schemefile="{SPEECH}_scheme.xml" \
customization_file="{SPEECH}_customization.xml">$_{SPEECH}_level.xml</level>
"""
_ROLE = """\
<attribute id="{0}" name="{0}" type="markable_pointer" target_domain="coref" max_size="1" \
style="lcurve" color="red" width="2" point_to_markable_text="Set the {0}" \
remove_pointer_to_markable_text="Remove the {0}">
<value id="{0}_unset" name="not_set"/><value id="{0}_set" name="set"/>
</attribute>
"""

_STYLE = """\
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:mmax="org.eml.MMAX2.discourse.MMAX2DiscourseLoader"
  xmlns:coref="www.eml.org/NameSpaces/coref" xmlns:sentence="www.eml.org/NameSpaces/sentence">
<xsl:output method="text" indent="no" omit-xml-declaration="yes"/>
<xsl:strip-space elements="*"/>
<xsl:template match="words"><xsl:apply-templates/></xsl:template>
<xsl:template match="word">
<xsl:value-of select="mmax:registerDiscourseElement(@id)"/>
<xsl:apply-templates select="mmax:getStartedMarkables(@id)" mode="opening"/>
<xsl:value-of select="mmax:setDiscourseElementStart()"/>
<xsl:apply-templates/>
<xsl:value-of select="mmax:setDiscourseElementEnd()"/>
<xsl:apply-templates select="mmax:getEndedMarkables(@id)" mode="closing"/>
<xsl:text> </xsl:text>
</xsl:template>
<xsl:template match="coref:markable" mode="opening">
<xsl:value-of select="mmax:addLeftMarkableHandle(@mmax_level, @id, '[')"/>
</xsl:template>
<xsl:template match="coref:markable" mode="closing">
<xsl:value-of select="mmax:addRightMarkableHandle(@mmax_level, @id, ']')"/>
</xsl:template>
<xsl:template match="sentence:markable" mode="closing"><xsl:text>&#10;</xsl:text></xsl:template>
</xsl:stylesheet>"""

_DTD = "<!ELEMENT {0}s ({0}*)>\n<!ELEMENT {0} (#PCDATA)>\n<!ATTLIST {0} id ID #REQUIRED>\n"


def files(fields: Iterable[str], has_speech: bool) -> Iterator[File]:
    """Yields the configuration files. `fields` are the mentions' other attributes."""
    free = "".join(
        f'<attribute id="{name}" name="{name}" type="freetext">'
        f'<value id="{name}_value" name="{name}"/></attribute>\n'
        for name in (TYPE, HEAD, *fields)
    )
    contents = {
        "common_paths.xml": _COMMON_PATHS.format(speech=_SPEECH_LEVEL * has_speech),
        "Schemes/coref_scheme.xml": f"<annotationscheme>\n{_RELATIONS}\n{free}</annotationscheme>",
        "Schemes/sentence_scheme.xml": "<annotationscheme/>",
        "Customizations/coref_customization.xml": "<customization/>",
        "Customizations/sentence_customization.xml": "<customization/>",
        "Styles/text.xsl": _STYLE,
    }
    if has_speech:
        roles = "".join(map(_ROLE.format, Speech.entity_fields))
        contents[f"Schemes/{SPEECH}_scheme.xml"] = f"<annotationscheme>\n{roles}</annotationscheme>"
        contents[f"Customizations/{SPEECH}_customization.xml"] = "<customization/>"
    for path, content in contents.items():
        yield File(path, f"{DECLARATION}\n{content}\n", shared=True)
    yield File("Basedata/words.dtd", _DTD.format("word"), shared=True)
    yield File("Markables/markables.dtd", _DTD.format("markable"), shared=True)
