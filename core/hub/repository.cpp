#include "core/hub/repository.h"

#include <algorithm>
#include <random>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/text.h"
#include "core/hub/http.h"

namespace taxo::hub {
namespace fs = std::filesystem;
namespace {

Path pathSetting(const char* name, const Path& otherwise) {
    const std::string value = environment(name, otherwise.string());
    return value.starts_with("~/") ? environment("HOME") + value.substr(1) : value;
}

Path homeFolder() {
    return pathSetting("HF_HOME", pathSetting("XDG_CACHE_HOME", "~/.cache") / "huggingface");
}

bool isOn(const char* name) {
    const std::string value = folded(environment(name));
    return value == "1" || value == "on" || value == "yes" || value == "true";
}

bool offline() {
    return isOn("HF_HUB_OFFLINE") || isOn("TRANSFORMERS_OFFLINE");
}

std::string lineOf(const Path& file) {
    return fs::is_regular_file(file) ? std::string(trimmed(readFile(file))) : std::string();
}

std::string token() {
    if (isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN")) return {};
    return environment("HF_TOKEN", lineOf(pathSetting("HF_TOKEN_PATH", homeFolder() / "token")));
}

/// Whether it can stand as one name in a path and in a URL.
bool isPlain(std::string_view name) {
    return !name.empty() && name.front() != '.' && std::ranges::all_of(name, [](unsigned char letter) {
        return std::isalnum(letter) || letter == '-' || letter == '_' || letter == '.';
    });
}

bool arePlain(const Path& path) {
    return std::all_of(path.begin(), path.end(), [](const Path& name) { return isPlain(name.string()); });
}

std::string header(const Response& response, const std::string& name) {
    const auto found = response.headers.find(name);
    return found == response.headers.end() ? std::string() : found->second;
}

/// A large file is served by another host, so the hub gives its hash with the redirect.
std::string contentHash(const Response& response) {
    std::string tag = header(response, response.headers.contains("x-linked-etag") ? "x-linked-etag" : "etag");
    std::erase(tag, '"');
    return tag.starts_with("W/") ? tag.substr(2) : tag;
}

void writeLine(const Path& file, std::string_view line) {
    fs::create_directories(file.parent_path());
    writeFile(file, [&](std::ostream& out) { out << line; });
}

struct TemporaryFile {
    Path path;

    ~TemporaryFile() {
        std::error_code ignored;
        fs::remove(path, ignored);
    }
};

}  // namespace

Repository::Repository(std::string nameOrFolder, Progress progress)
    : name_(std::move(nameOrFolder)), progress_(std::move(progress)) {
    if (fs::is_directory(name_)) return;
    if (std::ranges::count(name_, '/') > 1 || !arePlain(name_))
        fail(
            "{}: there is no such folder, and a hub name has the form owner/model. Check the encoder's name.",
            name_);
    std::string folder = "models";
    for (const Path& part : Path(name_)) folder += "--" + part.string();
    cache_ = pathSetting("HF_HUB_CACHE", pathSetting("HUGGINGFACE_HUB_CACHE", homeFolder() / "hub")) / folder;
    commit_ = lineOf(cache_ / "refs" / "main");
}

std::optional<Path> Repository::find(const std::string& file) {
    if (!arePlain(file)) fail("{}: it refers to \"{}\", which can't be one of its files.", name_, file);
    Path local = (cache_.empty() ? Path(name_) : snapshot()) / file;
    if (fs::exists(local)) return local;
    if (cache_.empty() || offline() || (!commit_.empty() && fs::exists(absenceMark(file))))
        return std::nullopt;
    try {
        return download(file);
    } catch (const fs::filesystem_error& error) {
        fail("{}: can't be written: {}. Free some space, or set HF_HOME to another folder.", cache_.string(),
             error.code().message());
    }
}

Path Repository::require(const std::string& file) {
    if (const auto found = find(file)) return *found;
    if (!cache_.empty() && offline())
        fail(
            "{} hasn't been downloaded, and HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE forbids it. Unset that, "
            "name a folder with the model's files as the encoder, or use the fast preset.",
            name_);
    fail(
        "{}: there is no {}. Check the encoder's name. It needs config.json, tokenizer.json and "
        "model.safetensors, which sentence-transformers writes when it saves a model.",
        name_, file);
}

std::optional<Path> Repository::download(const std::string& file) {
    std::string endpoint = environment("HF_ENDPOINT", "https://huggingface.co");
    if (endpoint.ends_with('/')) endpoint.pop_back();
    const Request request{
        fmt::format("{}/{}/resolve/{}/{}", endpoint, name_, commit_.empty() ? "main" : commit_, file),
        token(), std::strtol(environment("HF_HUB_DOWNLOAD_TIMEOUT", "30").c_str(), nullptr, 10),
        [&](double fraction) { progress_(phrase("Downloading {}", file), fraction); }};

    fs::create_directories(cache_.parent_path());
    // Mirrors name the commit and the hash only in answer to HEAD, and file hosts may refuse that.
    const Response about = fetch(request, nullptr);
    if (about.status == 404) {
        if (!commit_.empty()) writeLine(absenceMark(file), "");
        return std::nullopt;
    }
    if (!isPlain(header(about, "x-repo-commit")) || !isPlain(contentHash(about))) {
        check(about, file);
        giveUp(file, phrase("the answer isn't the hub's, so the network may want you to sign in"));
    }

    const TemporaryFile part{cache_.parent_path() /
                             fmt::format(".taxoscope-{:08x}.incomplete", std::random_device()())};
    std::ofstream out(part.path, std::ios::binary);
    const Response response = out ? fetch(request, &out) : Response();
    out.close();
    if (!out) throw fs::filesystem_error("", std::error_code(errno, std::generic_category()));
    check(response, file);
    keep(part.path, about, file);
    return snapshot() / file;
}

void Repository::check(const Response& response, const std::string& file) const {
    if (response.status == 401 || response.status == 403)
        fail("{}: the hub has no such model, or it is private. Check the name, or set HF_TOKEN.", name_);
    if (!response.failure.empty()) giveUp(file, response.failure);
    if (response.status != 200) giveUp(file, phrase("the server answered {}", response.status));
}

void Repository::giveUp(const std::string& file, std::string_view cause) const {
    fail(
        "{}: {} couldn't be downloaded: {}. Check the connection and try again. Without one, name a "
        "folder with the model's files as the encoder, or use the fast preset.",
        name_, file, cause);
}

void Repository::keep(const Path& downloaded, const Response& response, const std::string& file) {
    if (commit_.empty()) {
        commit_ = header(response, "x-repo-commit");
        writeLine(cache_ / "refs" / "main", commit_);
    }
    const Path blob = cache_ / "blobs" / contentHash(response);
    const Path link = snapshot() / file;
    fs::create_directories(blob.parent_path());
    fs::create_directories(link.parent_path());
    platform::flushToDisk(downloaded);
    fs::rename(downloaded, blob);
    std::error_code noLink;
    fs::create_symlink(blob.lexically_relative(link.parent_path()), link, noLink);
    if (!fs::exists(link)) fs::rename(blob, link);  // Some file systems have no links.
}

}  // namespace taxo::hub
