#include "core/formats/converter.h"

#include <reproc++/reproc.hpp>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/platform.h"
#include "core/formats/json_rows.h"
#include "core/formats/sources.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

class ParquetSource : public RowSource {
public:
    explicit ParquetSource(const Path& file)
        : converter_("parquet", {"read", file.string(), "-"}, file.string()) {
        if (std::string_view line; converter_.readLine(line)) total_ = parseNumber(line).value_or(0);
    }

    bool next(Row& row) override {
        std::string_view line;
        if (!converter_.readLine(line)) return false;
        parser_.parse(line, ++count_, row);
        return true;
    }
    double progress() const override { return static_cast<double>(count_) / std::max(total_, 1.0); }
    const std::vector<std::string>* columns() const override { return &parser_.columns(); }

private:
    Converter converter_;
    JsonRowParser parser_;
    double total_ = 0;
    std::size_t count_ = 0;
};

}  // namespace

struct Converter::Process {
    reproc::process process;
    bool ended = false;
};

Converter::Converter(std::string_view format, const std::vector<std::string>& arguments,
                     std::string shownFile, std::string_view input)
    : process_(std::make_unique<Process>()),
      shownFile_(std::move(shownFile)),
      action_(arguments[0] == "read" ? "read" : "written") {
    const std::string name = fmt::format("taxoscope-{}", format);
    Path program = platform::programFolder() / name;
    if (!exists(program)) program = platform::programFolder().parent_path() / "bin" / name;
    std::vector<std::string> command{program.string()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    reproc::options options;
    // Through a nameless file, since two full pipes would wait for each other.
    const std::unique_ptr<FILE, int (*)(FILE*)> spool(input.empty() ? nullptr : std::tmpfile(), std::fclose);
    if (!input.empty() && (!spool || std::fwrite(input.data(), input.size(), 1, spool.get()) != 1 ||
                           std::fseek(spool.get(), 0, SEEK_SET) != 0))
        fail("{} can't be {}: there is no room for temporary files.", shownFile_, action_);
    options.redirect.in.type = spool ? reproc::redirect::file_ : reproc::redirect::discard;
    options.redirect.in.file = spool.get();
    options.redirect.err.type = reproc::redirect::discard;
    options.stop = {{reproc::stop::kill, reproc::infinite}};
    if (const std::error_code error = process_->process.start(command, options))
        fail("{} can't be {}, since this Taxoscope was built without {} ({}). Use another format.",
             shownFile_, action_, name, error.message());
}

Converter::~Converter() = default;

bool Converter::readLine(std::string_view& line) {
    std::size_t end = buffer_.find('\n', start_);
    while (end == std::string::npos && !process_->ended) {
        buffer_.erase(0, std::exchange(start_, 0));
        if (buffer_.size() > limits::kRecordBytes)
            fail("{} has a record of more than {} MiB, which is the limit.", shownFile_,
                 limits::kRecordBytes >> 20);
        std::array<char, 64 << 10> chunk;
        const auto [count, error] = process_->process.read(
            reproc::stream::out, reinterpret_cast<std::uint8_t*>(chunk.data()), chunk.size());
        process_->ended = error && error != std::errc::interrupted;
        if (error) continue;
        buffer_.append(chunk.data(), count);
        end = buffer_.find('\n', buffer_.size() - count);
    }
    if (end == std::string::npos) {
        if (process_->process.wait(reproc::infinite).first != 0)
            fail(
                "{} can't be {}: its converter stopped. The file may be damaged, or too large for the "
                "memory.",
                shownFile_, action_);
        return false;
    }
    line = std::string_view(buffer_).substr(start_, end - start_);
    start_ = end + 1;
    if (line.starts_with('!'))
        fail("{} can't be {}: {}{}", shownFile_, action_, line.substr(1), line.ends_with('.') ? "" : ".");
    return true;
}

std::unique_ptr<RowSource> openParquet(const Path& file) {
    return std::make_unique<ParquetSource>(file);
}

}  // namespace taxo
