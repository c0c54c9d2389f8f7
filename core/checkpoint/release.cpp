#include "core/checkpoint/release.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/text.h"

namespace taxo::checkpoint {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kRootName = "Root";

using Fields = std::vector<std::string>;

std::vector<Fields> readTabbed(const Path& file) {
    std::vector<Fields> lines;
    std::ifstream in = openForReading(file);
    for (std::string line; std::getline(in, line);) {
        std::istringstream fields(line.substr(0, line.find_last_not_of(" \t\r") + 1));
        lines.emplace_back();
        for (std::string field; std::getline(fields, field, '\t');) lines.back().push_back(field);
        if (lines.back().empty()) lines.pop_back();
    }
    return lines;
}

std::vector<std::string> readDictionary(const Path& file) {
    std::vector<std::string> names;
    for (Fields& line : readTabbed(file)) names.push_back(std::move(line.front()));
    if (names.empty())
        fail("{}: this vocabulary is empty. Copy it again from where the model was trained.", file.string());
    return names;
}

class Config {
public:
    explicit Config(const Path& file) : file_(file), json_(Json::parse(readFile(file), nullptr, false)) {
        if (json_.is_discarded())
            fail("{}: this is not JSON. Name the config that the model was trained with.", file.string());
        // The release takes paths from where it is run, which is usually the folder above its configs.
        const Path folder = fs::absolute(file).lexically_normal().parent_path();
        for (const Path& base : {fs::current_path(), folder.parent_path(), folder})
            if (base_.empty() || fs::is_directory(base / get<std::string>("/vocabulary/dir"))) base_ = base;
    }

    template <class Value>
    Value get(const char* pointer) const {
        try {
            return json_.at(Json::json_pointer(pointer)).get<Value>();
        } catch (const Json::exception&) {
            fail("{}: {} is missing or of the wrong type. Name the config that the model was trained with.",
                 file_.string(), pointer);
        }
    }

    template <class Value>
    Value choice(const char* pointer, const std::map<std::string, Value>& choices) const {
        const auto found = choices.find(get<std::string>(pointer));
        if (found == choices.end())
            fail("{}: {} is \"{}\", and only these can be loaded: {}.", file_.string(), pointer,
                 get<std::string>(pointer), fmt::join(std::views::keys(choices), ", "));
        return found->second;
    }

    Path path(const char* folder, const char* name) const {
        return base_ / get<std::string>(folder) / get<std::string>(name);
    }

private:
    Path file_;
    Json json_;
    Path base_;
};

TrainSettings settingsOf(const Config& config) {
    TrainSettings settings{.preset = "paper", .precision = "float32"};
    settings.fusion =
        config.choice<std::string>("/model/type", {{"HiAGM-TP", "tp"}, {"HiAGM-LA", "la"}, {"Origin", ""}});
    settings.structure = settings.fusion.empty()
                             ? "none"
                             : config.choice<std::string>("/structure_encoder/type",
                                                          {{"GCN", "gcn"}, {"TreeLSTM", "treelstm"}});
    PaperSettings& paper = settings.paper;
    paper.maxTokens = config.get<int>("/text_encoder/max_length");
    paper.wordWidth = config.get<int>("/embedding/token/dimension");
    paper.hidden = config.get<int>("/text_encoder/RNN/hidden_dimension");
    paper.filters = config.get<int>("/text_encoder/CNN/num_kernel");
    paper.kernelSizes = config.get<std::vector<std::int64_t>>("/text_encoder/CNN/kernel_size");
    paper.topK = config.get<int>("/text_encoder/topK_max_pooling");
    if (!settings.fusion.empty()) paper.nodeWidth = config.get<int>("/structure_encoder/node/dimension");
    return settings;
}

/// The model has a node for each line of the label vocabulary, and only the taxonomy's edges between those.
void readTree(const Config& config, Release& release) {
    std::vector<Node> nodes;
    std::map<std::string, std::int64_t> rows;
    for (const std::string& name : readDictionary(config.path("/vocabulary/dir", "/vocabulary/label_dict"))) {
        rows[name] = std::ssize(nodes);
        nodes.push_back({.id = freshNodeId(), .name = name, .position = INT32_MAX + std::ssize(nodes)});
    }
    const Path file = config.path("/data/data_dir", "/data/hierarchy");
    std::int64_t position = 0;
    for (const Fields& line : readTabbed(file))
        for (const std::string& name : line | std::views::drop(1)) {
            if (!rows.contains(name)) continue;
            Node& child = nodes[rows[name]];
            child.position = position++;
            if (!rows.contains(line.front())) continue;
            if (child.parent != kRootId && child.parent != nodes[rows[line.front()]].id)
                fail(
                    "{}: \"{}\" has two parents, and only a model of a tree can be loaded. Import the data "
                    "and train it here.",
                    file.string(), name);
            child.parent = nodes[rows[line.front()]].id;
        }
    release.taxonomy = Taxonomy(std::move(nodes));
    if (release.taxonomy.size() != std::ssize(rows))
        fail("The model's label vocabulary names a label twice.");
    for (const Node& node : release.taxonomy.nodes()) release.rows.push_back(rows[node.name]);
}

/// Only shown, never computed with, so without their file siblings share alike.
std::vector<float> readPriors(const Path& file, const Taxonomy& taxonomy) {
    const Json stated = fs::is_regular_file(file) ? Json::parse(readFile(file), nullptr, false) : Json();
    std::vector<float> priors(taxonomy.size());
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        const NodeIndex parent = taxonomy.parent(node);
        const auto place = Json::json_pointer() /
                           (parent == kRoot ? std::string(kRootName) : taxonomy.name(parent)) /
                           taxonomy.name(node);
        priors[node] = stated.contains(place) && stated[place].is_number()
                           ? stated[place].get<float>()
                           : 1.0F / std::ssize(taxonomy.children(parent));
    }
    return priors;
}

}  // namespace

Release readRelease(const Path& file) {
    const Config config(file);
    Release release{settingsOf(config),
                    readDictionary(config.path("/vocabulary/dir", "/vocabulary/vocab_dict"))};
    readTree(config, release);
    release.priors = readPriors(config.path("/data/data_dir", "/data/prob_json"), release.taxonomy);
    release.bestCheckpoint = config.path("/train/checkpoint/dir", "/test/best_checkpoint");
    if (!fs::exists(release.bestCheckpoint)) {
        const Path written =
            release.bestCheckpoint.parent_path() / ("best_micro_" + config.get<std::string>("/model/type"));
        if (fs::exists(written)) release.bestCheckpoint = written;
    }
    return release;
}

}  // namespace taxo::checkpoint
