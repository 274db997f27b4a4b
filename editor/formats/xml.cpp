#include "xml.h"

#include "text.h"

#include <topple/error.h>

#include <QXmlStreamReader>
#include <fmt/core.h>

#include <algorithm>

namespace topple {
namespace {

constexpr std::size_t deepest = 256;
constexpr std::size_t mostElements = std::size_t{1} << 22U;

} // namespace

XmlElement XmlElement::parse(std::string_view bytes) {
    // Saving a file again as UTF-16 leaves the encoding that it declares as it was, and a QString overrides that.
    QXmlStreamReader reader =
        isUtf16(bytes) ? QXmlStreamReader(QString::fromStdString(toUtf8(bytes)))
                       : QXmlStreamReader(QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size())));
    // Files use prefixes that they never declare, and their own tools read them all the same.
    reader.setNamespaceProcessing(false);
    XmlElement document;
    std::vector<XmlElement*> open{&document};
    std::size_t elements = 0;
    std::size_t textBytes = 0;
    while (!reader.atEnd()) {
        const QXmlStreamReader::TokenType token = reader.readNext();
        if (token == QXmlStreamReader::StartElement) {
            XmlElement& element = open.back()->children.emplace_back();
            element.name = reader.qualifiedName().toString().toStdString();
            element.line = reader.lineNumber();
            for (const QXmlStreamAttribute& each : reader.attributes()) {
                element.attributes.emplace_back(each.qualifiedName().toString().toStdString(),
                                                each.value().toString().toStdString());
                textBytes += element.attributes.back().second.size();
            }
            if (open.size() > deepest) element.fail(fmt::format("elements are nested over {} deep", deepest));
            if (++elements > mostElements) element.fail(fmt::format("there are over {} elements", mostElements));
            open.push_back(&element);
        } else if (token == QXmlStreamReader::EndElement) {
            open.pop_back();
        } else if (token == QXmlStreamReader::Characters) {
            open.back()->text += reader.text().toString().toStdString();
            textBytes += static_cast<std::size_t>(reader.text().size());
        }
        if (textBytes > 4 * bytes.size() + (std::size_t{1} << 20U))
            open.back()->fail("its entities expand to many times the size of the file");
    }
    if (reader.hasError() || document.children.empty()) {
        const bool conflict = bytes.find("\n<<<<<<< ") != std::string_view::npos || bytes.starts_with("<<<<<<< ");
        throw Error(fmt::format("line {}, column {}: {}", reader.lineNumber(), reader.columnNumber(),
                                conflict ? "there is a leftover merge conflict" : reader.errorString().toStdString()));
    }
    return std::move(document.children.front());
}

std::optional<std::string_view> XmlElement::attribute(std::string_view key) const {
    for (const auto& [each, value] : attributes)
        if (each == key) return value;
    return std::nullopt;
}

const XmlElement* XmlElement::child(std::string_view childName) const {
    const auto found = std::ranges::find(children, childName, &XmlElement::name);
    return found == children.end() ? nullptr : &*found;
}

std::string XmlElement::place() const {
    return fmt::format("line {}, <{}>", line, name);
}

void XmlElement::fail(const std::string& cause) const {
    throw Error(place() + ": " + cause);
}

std::string escapedForXml(std::string_view text) {
    std::string escaped;
    for (const char32_t letter : QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())).toUcs4()) {
        if (std::u32string_view(U"<>&\"\t\n\r").find(letter) != std::u32string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<unsigned>(letter));
        } else {
            appendUtf8(escaped, letter < 0x20 || letter == 0xFFFE || letter == 0xFFFF ? U'\uFFFD' : letter);
        }
    }
    return escaped;
}

} // namespace topple
