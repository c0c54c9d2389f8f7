#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct XML_ParserStruct;

namespace taxo {

/// An opening tag. Names come without their namespace prefix.
struct XmlTag {
    std::string_view name;
    const char** attributes = nullptr;

    /// Empty if the tag doesn't have it.
    std::string_view operator[](std::string_view attribute) const;
};

/// Expat, fed piece by piece. It never loads an external entity.
class XmlParser {
public:
    struct Handlers {
        std::function<void(const XmlTag& tag)> open = [](const XmlTag&) {};
        /// With the text since the last tag.
        std::function<void(std::string_view name, std::string_view text)> close = [](std::string_view,
                                                                                     std::string_view) {};
    };

    /// `encoding` overrides what the document declares.
    XmlParser(std::string file, Handlers handlers, const char* encoding = nullptr);
    XmlParser(const XmlParser&) = delete;
    XmlParser& operator=(const XmlParser&) = delete;

    void feed(std::string_view piece, bool last);
    std::size_t line() const;

private:
    template <class Action>
    static void guarded(void* self, Action action);

    std::string file_;
    Handlers handlers_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
    std::string text_;
    int depth_ = 0;
    std::size_t bytesWithoutEvent_ = 0;
    std::exception_ptr failure_;
};

/// For an attribute's value or an element's text.
std::string escapeXml(std::string_view text);

}  // namespace taxo
