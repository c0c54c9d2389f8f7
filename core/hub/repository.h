#pragma once

#include <optional>

#include "core/base/files.h"
#include "core/base/progress.h"

namespace taxo::hub {

struct Response;

/// A model's files: those of a folder, or those of a model on the Hugging Face hub. These are downloaded
/// into the cache that Hugging Face's own libraries use, and what is there is never asked for again.
class Repository {
public:
    Repository(std::string nameOrFolder, Progress progress);

    /// Nothing if the model has no such file.
    std::optional<Path> find(const std::string& file);
    /// Fails with advice if the model has no such file.
    Path require(const std::string& file);

private:
    Path snapshot() const { return cache_ / "snapshots" / commit_; }
    Path absenceMark(const std::string& file) const { return cache_ / ".no_exist" / commit_ / file; }
    std::optional<Path> download(const std::string& file);
    void check(const Response& response, const std::string& file) const;
    [[noreturn]] void giveUp(const std::string& file, std::string_view cause) const;
    void keep(const Path& downloaded, const Response& response, const std::string& file);

    std::string name_;
    Progress progress_;
    Path cache_;          ///< Empty for a folder.
    std::string commit_;  ///< All files come from the same one.
};

}  // namespace taxo::hub
