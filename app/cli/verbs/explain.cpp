#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/verb.h"

namespace taxo::cli {
namespace {

/// The tokens that speak most for the node.
std::string strongestEvidence(const Json& tokens, const Json& node) {
    constexpr int kShown = 3;
    std::multimap<double, std::string, std::greater<>> ranked;
    for (std::size_t i = 0; i < node["evidence"].size(); ++i)
        if (node["evidence"][i] > 0) ranked.emplace(node["evidence"][i], tokens[i]);
    std::string text;
    for (const auto& [weight, token] : ranked | std::views::take(kShown))
        text += fmt::format("  {} {:+.2f}", token, weight);
    return text;
}

class Explain : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.text("--text", text_, "The text to explain", Options::Need::Required);
        options.integer("--top", top_, 1, "How many of the likeliest nodes: 50 with --json, else 10");
        options.run(run_);
        options.flag("--json", json_, "Print JSON, with attention and evidence for every token");
    }

    void run() override {
        Json request = {{"job", "explain"},
                        {"project", file_.string()},
                        {"text", text_},
                        {"top", std::min<std::int64_t>(top_.value_or(json_ ? 50 : 10), INT_MAX)}};
        if (run_) request["run"] = *run_;
        Json result = runWithProgress(request);
        result.erase("type");
        result.erase("generation");
        if (json_) return printJson(result);
        const auto labels = result["labels"].get<std::vector<std::string>>();
        fmt::print("{}: {}\n", result["pinned"] ? "Pinned labels" : "Labels",
                   labels.empty() ? "none" : fmt::to_string(fmt::join(labels, " | ")));
        for (const Json& node : result["nodes"])
            fmt::print("{:5.1f}%  {}{}\n", 100 * node.value("probability", 0.0), node.value("path", ""),
                       strongestEvidence(result["tokens"], node));
    }

    Path file_;
    std::string text_;
    std::optional<std::int64_t> top_;
    std::optional<RunId> run_;
    bool json_ = false;
};

const Registration<Explain> explainVerb("explain", "Show what the model makes of a text, and why");

}  // namespace
}  // namespace taxo::cli
