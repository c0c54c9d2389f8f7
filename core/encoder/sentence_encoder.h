#pragma once

#include "core/classifier/classifier.h"

namespace taxo::encoder {

class Runner;

inline constexpr std::string_view kDefaultEncoder = "sentence-transformers/all-MiniLM-L6-v2";

/// What one subword adds to its text's vector.
struct VectorPart {
    std::uint32_t begin = 0;  ///< Byte offsets in the text. They are equal for the marks around it.
    std::uint32_t end = 0;
    std::vector<float> values;
};

/// A pretrained BERT-shaped network that turns each text into a unit vector. Copies share their weights.
class SentenceEncoder {
public:
    /// The settings' encoder: a folder, or a hub name, which is downloaded once. It reads the first
    /// `maxTokens` subwords of a text, or fewer if that is the model's own limit.
    static SentenceEncoder open(const TrainSettings& settings, int maxTokens = 512,
                                const Progress& progress = ignoreProgress);
    /// Needs nothing but the file, which `save` filled. Runs on the GPU if the settings allow and there is
    /// one.
    static SentenceEncoder load(const TensorFile& file, const TrainSettings& settings);
    /// Adds arrays and metadata whose names start with "encoder/".
    void save(TensorFile& file) const;

    int width() const;
    std::vector<std::int32_t> subwordIds(std::string_view text) const;

    /// `width()` numbers for each text, end to end, which don't depend on the other texts. Uses all threads.
    std::vector<float> encode(std::span<const std::string> texts,
                              const Progress& progress = ignoreProgress) const;
    /// The same numbers, through the project's cache if there is a project.
    std::vector<float> encode(std::span<const std::string> texts, Project* project,
                              const Progress& progress = ignoreProgress) const;
    /// They add up to the text's vector, so a linear score of it splits into each subword's evidence.
    std::vector<VectorPart> parts(std::string_view text) const;

    /// A copy that is trained to put the task's texts near their nodes. `nodeVectors` has a vector of this
    /// encoder for each node, such as that of its name. The copy's vectors are never cached.
    SentenceEncoder fineTuned(const TrainingTask& task, std::span<const float> nodeVectors) const;

private:
    SentenceEncoder(std::shared_ptr<const Runner> runner, bool cacheable)
        : runner_(std::move(runner)), cacheable_(cacheable) {}

    std::shared_ptr<const Runner> runner_;
    bool cacheable_;
};

}  // namespace taxo::encoder
