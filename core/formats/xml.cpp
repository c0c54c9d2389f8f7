#include "core/formats/xml.h"

#include <expat.h>

#include "core/base/limits.h"
#include "core/formats/text_input.h"

namespace taxo {
namespace {

std::string_view localName(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

}  // namespace

std::string_view XmlTag::operator[](std::string_view attribute) const {
    for (const char** pair = attributes; *pair != nullptr; pair += 2)
        if (localName(pair[0]) == attribute) return pair[1];
    return {};
}

/// An exception must not pass through Expat, which is C.
template <class Action>
void XmlParser::guarded(void* self, Action action) {
    auto& parser = *static_cast<XmlParser*>(self);
    try {
        if (!parser.failure_) action(parser);
    } catch (...) {
        parser.failure_ = std::current_exception();
        XML_StopParser(parser.parser_.get(), XML_FALSE);
    }
}

XmlParser::XmlParser(std::string file, Handlers handlers, const char* encoding)
    : file_(std::move(file)),
      handlers_(std::move(handlers)),
      parser_(XML_ParserCreate(encoding), XML_ParserFree) {
    XML_SetUserData(parser_.get(), this);
    XML_SetStartElementHandler(parser_.get(), [](void* self, const char* name, const char** attributes) {
        guarded(self, [&](XmlParser& parser) {
            if (++parser.depth_ > limits::kNesting)
                failAt(parser.file_, parser.line(),
                       phrase("the XML is nested more than {} deep, which is the limit.", limits::kNesting));
            parser.text_.clear();
            parser.bytesWithoutEvent_ = 0;
            parser.handlers_.open({localName(name), attributes});
        });
    });
    XML_SetEndElementHandler(parser_.get(), [](void* self, const char* name) {
        guarded(self, [&](XmlParser& parser) {
            --parser.depth_;
            parser.handlers_.close(localName(name), parser.text_);
            parser.text_.clear();
        });
    });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int length) {
        guarded(self, [&](XmlParser& parser) { parser.text_.append(text, length); });
    });
}

void XmlParser::feed(std::string_view piece, bool last) {
    if (bytesWithoutEvent_ > limits::kRecordBytes)
        failAt(
            file_, 0,
            phrase("an XML element is longer than {} MiB, which is the limit.", limits::kRecordBytes >> 20));
    bytesWithoutEvent_ += piece.size();
    const XML_Status status =
        XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()), last ? 1 : 0);
    if (failure_) std::rethrow_exception(failure_);
    if (status != XML_STATUS_OK)
        failAt(file_, line(),
               phrase("this is not valid XML: {}. Write & as &amp; and < as &lt;, and close every tag.",
                      XML_ErrorString(XML_GetErrorCode(parser_.get()))));
}

std::size_t XmlParser::line() const {
    return XML_GetCurrentLineNumber(parser_.get());
}

std::string escapeXml(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        if (byte == '&')
            escaped += "&amp;";
        else if (byte == '<')
            escaped += "&lt;";
        else if (byte == '>')
            escaped += "&gt;";
        else if (byte == '"')
            escaped += "&quot;";
        else if (byte == '\n' || byte == '\r' || byte == '\t')
            escaped += fmt::format("&#{};", static_cast<int>(byte));
        else
            escaped += static_cast<unsigned char>(byte) < 0x20 ? ' ' : byte;  // XML 1.0 can't hold these.
    }
    return escaped;
}

}  // namespace taxo
