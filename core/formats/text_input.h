#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/base/files.h"

namespace taxo {

/// The file isn't text in the encoding that it was read in, so the user has to name another.
class EncodingError : public Error {
public:
    /// `option` is the one of the command line that names this file's encoding.
    explicit EncodingError(const std::string& cause, std::string_view option = "--encoding");
    /// Without the advice.
    std::string cause() const { return {what(), causeBytes_}; }

private:
    std::size_t causeBytes_;
};

/// What messages call a file. The path `-` is standard input.
std::string inputName(const Path& file);

/// In lower case, without the dot, and looking past `.gz`.
std::string extensionOf(const Path& file);

[[noreturn]] void failAt(std::string_view file, std::size_t line, std::string_view problem);

/// Fails on compressed data that grows past the limit, or by a factor that no real text reaches.
void checkUnpackedSize(std::string_view file, std::uint64_t packed, std::uint64_t unpacked);

/// A file as a stream of valid UTF-8: unpacked if gzipped, and without its byte-order mark.
class TextInput {
public:
    /// `encoding` is a name that iconv knows. Empty means UTF-8, or what a byte-order mark says.
    explicit TextInput(const Path& file, std::string encoding = {});
    ~TextInput();
    TextInput(const TextInput&) = delete;
    TextInput& operator=(const TextInput&) = delete;

    const std::string& name() const { return name_; }
    /// The number of the line on which buffered() starts.
    std::size_t line() const { return line_; }
    /// The share of the file that has been read, or 0 for a pipe.
    double progress() const;

    /// Text that is read and not yet consumed: at first, enough to recognise the format.
    std::string_view buffered() const { return std::string_view(text_).substr(start_); }
    /// Extends buffered() and invalidates its views, or returns false at the end of the file.
    bool fill();
    void consume(std::size_t bytes);

    /// The next line without its line end, valid until the next call.
    bool readLine(std::string_view& line);
    /// For formats that don't stream.
    std::string readAll();

private:
    struct Source;
    bool readChunk();
    void decode(bool last);
    [[noreturn]] void failEncoding() const;

    std::string name_;
    std::string encoding_;
    std::unique_ptr<Source> source_;
    std::string undecoded_;
    std::string text_;
    std::size_t start_ = 0;
    std::size_t line_ = 1;
    bool endsLinesWithCr_ = false;
};

}  // namespace taxo
