// taxoscope-rdf read FILE|- rdfxml|turtle      prints [subject, predicate, object, language, line] for each
// triple

#include <raptor2.h>

#include "app/converters/protocol.h"

namespace taxo::converter {
namespace {

struct Parse {
    raptor_parser* parser = nullptr;
    std::string error;
};

std::string textOf(const unsigned char* text) {
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::string textOf(const raptor_term* term) {
    if (term->type == RAPTOR_TERM_TYPE_URI) return textOf(raptor_uri_as_string(term->value.uri));
    return term->type == RAPTOR_TERM_TYPE_LITERAL ? textOf(term->value.literal.string)
                                                  : "_:" + textOf(term->value.blank.string);
}

void printTriple(void* state, raptor_statement* triple) {
    const bool isLiteral = triple->object->type == RAPTOR_TERM_TYPE_LITERAL;
    print({textOf(triple->subject), textOf(triple->predicate), textOf(triple->object),
           isLiteral ? textOf(triple->object->value.literal.language) : "",
           std::max(0, raptor_locator_line(raptor_parser_get_locator(static_cast<Parse*>(state)->parser)))});
}

void keepError(void* state, raptor_log_message* message) {
    Parse& parse = *static_cast<Parse*>(state);
    if (message->level < RAPTOR_LOG_LEVEL_ERROR || !parse.error.empty()) return;
    const int line = raptor_locator_line(
        message->locator != nullptr ? message->locator : raptor_parser_get_locator(parse.parser));
    parse.error = line > 0 ? fmt::format("line {}: {}", line, message->text) : message->text;
}

void read(const char* file, const char* syntax) {
    Parse parse;
    const auto world = owned(raptor_new_world(), raptor_free_world);
    raptor_world_set_log_handler(world.get(), &parse, keepError);
    const auto parser = owned(raptor_new_parser(world.get(), syntax), raptor_free_parser);
    parse.parser = parser.get();
    FILE* stream = std::string_view(file) == "-" ? stdin : std::fopen(file, "rb");
    if (parse.parser == nullptr || stream == nullptr) throw std::runtime_error("it can't be opened");
    raptor_parser_set_option(parse.parser, RAPTOR_OPTION_NO_NET, nullptr, 1);
    raptor_parser_set_option(parse.parser, RAPTOR_OPTION_NO_FILE, nullptr, 1);
    raptor_parser_set_option(parse.parser, RAPTOR_OPTION_LOAD_EXTERNAL_ENTITIES, nullptr, 0);
    raptor_parser_set_statement_handler(parse.parser, &parse, printTriple);
    // A fixed base, so that ids don't depend on where the file lies.
    const auto base = owned(raptor_new_uri(world.get(), reinterpret_cast<const unsigned char*>("file:///")),
                            raptor_free_uri);
    const int status = raptor_parser_parse_file_stream(parse.parser, stream, nullptr, base.get());
    if (status != 0 || !parse.error.empty())
        throw std::runtime_error(parse.error.empty() ? "it is not valid RDF" : parse.error);
}

}  // namespace
}  // namespace taxo::converter

int main(int argc, char** argv) {
    using namespace taxo::converter;
    return run(argc, argv, [](std::span<char*> arguments) { read(arguments[1], arguments[2]); });
}
