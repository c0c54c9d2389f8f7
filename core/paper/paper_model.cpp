#include "core/paper/paper_model.h"

#include <ATen/ATen.h>

#include "core/kernels/team.h"
#include "core/model/device.h"
#include "core/model/stored_tensors.h"
#include "core/paper/preset.h"

namespace taxo::paper {
namespace {

constexpr std::int64_t kBatchTexts = 128;
constexpr std::int64_t kBatchTokens = 16'384;
constexpr std::size_t kWordsTried = 5000;

std::vector<float> toVector(const at::Tensor& values) {
    const at::Tensor dense = values.to(at::kCPU, at::kFloat).contiguous();
    return {dense.const_data_ptr<float>(), dense.const_data_ptr<float>() + dense.numel()};
}

/// The text whole, then without each of its tokens in turn.
std::vector<WordIds> withEachLeftOut(const std::vector<Token>& tokens, const Vocabulary& vocabulary) {
    std::vector<WordIds> variants(tokens.size() + 1, vocabulary.ids(tokens));
    for (std::size_t i = 0; i < tokens.size(); ++i) variants[i + 1].erase(variants[i + 1].begin() + i);
    if (tokens.size() == 1) variants.back() = vocabulary.ids({});
    return variants;
}

}  // namespace

std::vector<int> parentsOf(const Taxonomy& taxonomy) {
    std::vector<int> parents(taxonomy.size());
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) parents[node] = taxonomy.parent(node);
    return parents;
}

model::HiagmShape shapeOf(const TrainSettings& settings, std::int64_t words, bool released) {
    using enum model::Fusion;
    const PaperSettings& paper = settings.paper;
    model::HiagmShape shape{
        .text = {words, paper.wordWidth, paper.hidden, paper.filters, paper.kernelSizes, paper.topK}};
    shape.structure = settings.structure == "none"  ? model::Structure::None
                      : settings.structure == "gcn" ? model::Structure::Gcn
                                                    : model::Structure::TreeLstm;
    shape.fusion = settings.fusion == "tp" ? Propagation : released ? PooledAttention : TokenAttention;
    shape.nodes.width = shape.fusion == TokenAttention ? shape.text.features() : paper.nodeWidth;
    shape.nodes.layers = settings.layers.value_or(1);
    if (shape.structure == model::Structure::TreeLstm && shape.nodes.width % 2 != 0)
        fail<UsageError>("A TreeLSTM needs an even node width, not {}.", shape.nodes.width);
    return shape;
}

PaperModel::PaperModel(std::shared_ptr<const Taxonomy> taxonomy, const TrainSettings& settings,
                       Vocabulary vocabulary, std::vector<float> priors, model::Parameters parameters)
    : taxonomy_(std::move(taxonomy)),
      vocabulary_(std::move(vocabulary)),
      priors_(std::move(priors)),
      network_(shapeOf(settings, std::ssize(vocabulary_.words()), vocabulary_.isReleased()),
               parentsOf(*taxonomy_), settings.priors ? priors_ : std::vector(priors_.size(), 1.0F),
               std::move(parameters)),
      pass_(model::fastestPass(network_.parameters().device(), settings)) {}

std::unique_ptr<PaperModel> PaperModel::load(const TensorFile& file, std::shared_ptr<const Taxonomy> taxonomy,
                                             const TrainSettings& settings, at::Device device) {
    model::Parameters parameters(model::loadTensors(file), device);
    const at::Tensor priors =
        model::Parameters(model::loadTensors(file), at::kCPU).uniform("priors", {taxonomy->size()}, 0);
    return std::make_unique<PaperModel>(std::move(taxonomy), completed(settings),
                                        Vocabulary::load(file, settings.paper.maxTokens),
                                        toVector(priors.detach()), std::move(parameters));
}

void PaperModel::save(TensorFile& file) const {
    vocabulary_.save(file);
    model::saveTensors({{"priors", at::tensor(priors_)}}, file);
    model::saveTensors(network_.parameters().all(), file);
}

void PaperModel::inBatches(std::span<const WordIds> texts, const model::Pass& pass,
                           const BatchVisitor& visit) const {
    const at::NoGradGuard noGradients;
    std::vector<int64_t> order(texts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int64_t row) { return texts[row].size(); });
    for (std::span<const int64_t> rest = order; !rest.empty();) {
        model::TokenBatch batch;
        while (batch.texts() < std::min(kBatchTexts, std::ssize(rest)) &&
               std::ssize(batch.ids) < kBatchTokens)
            batch.add(texts[rest[batch.texts()]]);
        visit(rest.first(batch.texts()), network_.forward(batch, pass).logits.cpu());
        rest = rest.subspan(batch.texts());
    }
}

at::Tensor PaperModel::logits(std::span<const WordIds> texts, const model::Pass& pass) const {
    at::Tensor result = at::empty({std::ssize(texts), taxonomy_->size()});
    inBatches(texts, pass, [&](std::span<const int64_t> rows, const at::Tensor& part) {
        result.index_copy_(0, model::indexTensor(rows), part);
    });
    return result;
}

/// A node is at least as likely as its children, which gives the labels of the paper's rule with their
/// ancestors.
Scores PaperModel::probabilities(const float* logits) const {
    Scores scores(taxonomy_->size());
    for (NodeIndex node = taxonomy_->size(); node-- > 0;) {
        scores[node] = {node, std::max(scores[node].probability, 1 / (1 + std::exp(-logits[node])))};
        if (const NodeIndex parent = taxonomy_->parent(node); parent != kRoot)
            scores[parent].probability = std::max(scores[parent].probability, scores[node].probability);
    }
    return scores;
}

std::vector<Scores> PaperModel::score(std::span<const WordIds> texts) const {
    std::vector<Scores> result(texts.size());
    inBatches(texts, pass_, [&](std::span<const int64_t> rows, const at::Tensor& part) {
        kernels::inShares(
            std::ssize(rows), [&, values = part.const_data_ptr<float>()](const kernels::Share& share) {
                for (int64_t i = share.begin; i < share.end; ++i)
                    result[rows[i]] = pruned(*taxonomy_, probabilities(values + i * taxonomy_->size()));
            });
    });
    return result;
}

std::vector<Scores> PaperModel::score(std::span<const std::string> texts) const {
    return score(vocabulary_.encode(texts));
}

Explanation PaperModel::explain(const std::string& text, int top, const NodeSet& also) const {
    const at::NoGradGuard noGradients;
    Explanation explanation{.tokens = vocabulary_.tokens(text)};
    const std::vector<WordIds> variants = withEachLeftOut(explanation.tokens, vocabulary_);
    const at::Tensor all = logits(variants, pass_);
    const at::Tensor evidence = (all[0] - all.slice(0, 1)).t();
    const std::vector<float> own = toVector(all[0]);

    model::TokenBatch batch;
    batch.add(variants.front());
    const at::Tensor attention = network_.forward(batch, pass_).attention;
    const auto gainFrom = [&](bool model::Pass::* direction) {
        model::Pass without = pass_;
        without.*direction = false;
        return toVector(all[0] - network_.forward(batch, without).logits.cpu());
    };
    const std::vector<float> fromParent = gainFrom(&model::Pass::downward);
    const std::vector<float> fromChildren = gainFrom(&model::Pass::upward);

    Scores ranked = probabilities(own.data());
    std::ranges::stable_sort(ranked, std::greater(), &Score::probability);
    for (const auto [node, probability] : ranked) {
        if (std::ssize(explanation.nodes) >= top && !std::ranges::binary_search(also, node)) continue;
        const bool attends = attention.defined() && !explanation.tokens.empty();
        explanation.nodes.push_back({node, own[node], probability, priors_[node],
                                     attends ? toVector(attention[0][node]) : std::vector<float>(),
                                     toVector(evidence[node]), fromParent[node], fromChildren[node]});
    }
    return explanation;
}

std::vector<EdgeWeights> PaperModel::edges() const {
    const auto learned =
        network_.structure() ? toVector(network_.structure()->edgeWeights()) : std::vector<float>();
    std::vector<EdgeWeights> result(priors_.size());
    for (NodeIndex node = 0; node < taxonomy_->size(); ++node) {
        result[node].prior = priors_[node];
        if (learned.empty() || taxonomy_->parent(node) == kRoot) continue;
        result[node].up = learned[node];
        result[node].down = learned[priors_.size() + node];
    }
    return result;
}

/// How far each common word, as a text of its own, lifts the node's logit above that of an unknown word.
std::vector<WeightedWord> PaperModel::strongestWords(NodeIndex node, int count) const {
    std::vector<WordIds> texts{{vocabulary_.unknown()}};
    for (int id = 0; id < std::min(kWordsTried, vocabulary_.words().size()); ++id)
        if (vocabulary_.find(vocabulary_.words()[id]) == id) texts.push_back({id});
    const std::vector<float> lifted = toVector(logits(texts, pass_).select(1, node));
    std::vector<WeightedWord> words;
    for (std::size_t i = 1; i < texts.size(); ++i)
        if (lifted[i] > lifted[0]) words.push_back({vocabulary_.words()[texts[i][0]], lifted[i] - lifted[0]});
    std::ranges::stable_sort(words, std::greater(), &WeightedWord::weight);
    words.resize(std::min<std::size_t>(words.size(), count));
    return words;
}

std::unique_ptr<Classifier> load(const TensorFile& file, std::shared_ptr<const Taxonomy> taxonomy,
                                 const TrainSettings& settings) {
    return PaperModel::load(file, std::move(taxonomy), settings,
                            model::chooseDevice(settings.device == "cpu" ? "cpu" : ""));
}

}  // namespace taxo::paper
