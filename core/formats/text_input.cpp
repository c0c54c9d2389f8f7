#include "core/formats/text_input.h"

#include <iconv.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/json_rows.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

constexpr std::size_t kChunkBytes = 256 << 10;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace

EncodingError::EncodingError(const std::string& cause, std::string_view option)
    : Error(cause + " " +
            phrase("Choose its encoding with {} (windows-1252, windows-1251, shift_jis, gb18030, utf-16le, "
                   "…), or save it as UTF-8.",
                   option)),
      causeBytes_(cause.size()) {}

std::string inputName(const Path& file) {
    return file == "-" ? phrase("standard input") : file.string();
}

std::string extensionOf(const Path& file) {
    const std::string extension = folded(file.extension().string());
    if (extension == ".gz") return extensionOf(file.stem());
    return extension.empty() ? extension : extension.substr(1);
}

void failAt(std::string_view file, std::size_t line, std::string_view problem) {
    if (line == 0) fail("{}: {}", file, problem);
    fail("{}, line {}: {}", file, line, problem);
}

void checkUnpackedSize(std::string_view file, std::uint64_t packed, std::uint64_t unpacked) {
    constexpr std::uint64_t kAlwaysFine = 64 << 20;
    constexpr std::uint64_t kMaxFactor = 500;
    if (unpacked > limits::kUnpackedBytes)
        fail("{} unpacks to more than {} GiB, which is the limit.", file, limits::kUnpackedBytes >> 30);
    if (unpacked > kAlwaysFine && unpacked / kMaxFactor > packed)
        fail("{} unpacks to more than {} times its size, which is the limit.", file, kMaxFactor);
}

struct TextInput::Source {
    std::unique_ptr<gzFile_s, int (*)(gzFile)> file{nullptr, gzclose};
    std::unique_ptr<void, int (*)(iconv_t)> converter{nullptr, iconv_close};
    std::uintmax_t size = 0;
};

TextInput::TextInput(const Path& file, std::string encoding)
    : name_(inputName(file)), encoding_(std::move(encoding)), source_(std::make_unique<Source>()) {
    if (file != "-") {
        std::error_code unknown;
        if (is_regular_file(file, unknown)) source_->size = file_size(file, unknown);
        if (is_directory(file, unknown)) fail("{} is a folder. Choose a file in it.", name_);
    }
    source_->file.reset(file == "-" ? gzdopen(0, "rb") : gzopen(file.string().c_str(), "rb"));
    if (!source_->file) fail("Can't open {}: {}.", name_, std::strerror(errno));

    const bool more = readChunk();
    if (encoding_.empty() && (undecoded_.starts_with("\xFF\xFE") || undecoded_.starts_with("\xFE\xFF")))
        encoding_ = "UTF-16";
    if (!encoding_.empty()) {
        iconv_t converter = iconv_open("UTF-8", encoding_.c_str());
        if (reinterpret_cast<std::intptr_t>(converter) == -1)
            fail<UsageError>("\"{}\" is not an encoding. Try windows-1252 or shift_jis, say.", encoding_);
        source_->converter.reset(converter);
    }
    decode(!more);
    // UTF-16 without a byte-order mark passes for UTF-8 that is half NULs.
    if (std::ranges::count(text_, '\0') * 4 > std::ssize(text_)) {
        text_.clear();
        failEncoding();
    }
    if (text_.starts_with(kByteOrderMark)) start_ = kByteOrderMark.size();
    endsLinesWithCr_ = text_.find('\n') == std::string::npos && text_.find('\r') + 1 < text_.size() &&
                       text_.find('\r') != std::string::npos;
    if (endsLinesWithCr_) std::ranges::replace(text_, '\r', '\n');
}

TextInput::~TextInput() = default;

double TextInput::progress() const {
    if (source_->size == 0) return 0;
    return static_cast<double>(gzoffset(source_->file.get())) / static_cast<double>(source_->size);
}

bool TextInput::readChunk() {
    // Doubling keeps the rescans of a long record linear.
    const std::size_t wanted = std::max(kChunkBytes, buffered().size());
    const std::size_t held = undecoded_.size();
    undecoded_.resize(held + wanted);
    const int count = gzread(source_->file.get(), undecoded_.data() + held, static_cast<unsigned>(wanted));
    int status = Z_OK;
    const char* reason = gzerror(source_->file.get(), &status);
    if (count < 0 || status != Z_OK) fail("Can't read {} to its end ({}). Get a new copy.", name_, reason);
    if (gzFile file = source_->file.get(); gzdirect(file) == 0)
        checkUnpackedSize(name_, gzoffset(file), gztell(file));
    undecoded_.resize(held + count);
    return count > 0;
}

void TextInput::decode(bool last) {
    const std::size_t held = text_.size();
    std::size_t left = undecoded_.size();
    bool invalid = false;
    if (source_->converter) {
        std::size_t room = left * 4;
        text_.resize(held + room);
        char* from = undecoded_.data();
        char* to = text_.data() + held;
        invalid = iconv(source_->converter.get(), &from, &left, &to, &room) == SIZE_MAX && errno != EINVAL;
        text_.resize(text_.size() - room);
    } else {
        const std::size_t valid = validUtf8Prefix(undecoded_);
        text_.append(undecoded_, 0, valid);
        left -= valid;
        invalid = left > 3;
    }
    if (invalid || (last && left > 0)) failEncoding();
    undecoded_.erase(0, undecoded_.size() - left);
    if (endsLinesWithCr_) std::replace(text_.begin() + held, text_.end(), '\r', '\n');
}

void TextInput::failEncoding() const {
    throw EncodingError(phrase("{}, line {}: this is not {} text.", name_,
                               line_ + std::ranges::count(buffered(), '\n'),
                               encoding_.empty() ? "UTF-8" : encoding_));
}

bool TextInput::fill() {
    text_.erase(0, std::exchange(start_, 0));
    if (text_.size() > limits::kRecordBytes)
        failAt(name_, line_,
               phrase("this record is longer than {} MiB, which is the limit.", limits::kRecordBytes >> 20));
    const bool more = readChunk();
    decode(!more);
    return more;
}

void TextInput::consume(std::size_t bytes) {
    const std::string_view consumed = buffered().substr(0, bytes);
    for (auto end = consumed.find('\n'); end != std::string_view::npos; end = consumed.find('\n', end + 1))
        ++line_;
    start_ += consumed.size();
}

bool TextInput::readLine(std::string_view& line) {
    std::size_t end = buffered().find('\n');
    while (end == std::string_view::npos && fill()) end = buffered().find('\n');
    if (buffered().empty()) return false;
    line = buffered().substr(0, end);
    start_ = std::min(start_ + line.size() + 1, text_.size());
    ++line_;
    if (line.ends_with('\r')) line.remove_suffix(1);
    return true;
}

std::string TextInput::readAll() {
    std::string all;
    do {
        all += buffered();
        consume(buffered().size());
        if (all.size() > limits::kWholeFileBytes)
            fail("{} is larger than {} MiB, the limit for its format.", name_, limits::kWholeFileBytes >> 20);
    } while (fill());
    return all;
}

}  // namespace taxo
