#include "core/checkpoint/released_model.h"

#include "core/checkpoint/state_dict.h"
#include "core/checkpoint/weights.h"
#include "core/classifier/model_file.h"
#include "core/paper/paper_model.h"
#include "core/paper/preset.h"

namespace taxo::checkpoint {

TensorFile readReleasedModel(const Path& config, const Path& checkpoint) {
    const Release release = readRelease(config);
    const Path source = checkpoint.empty() ? release.bestCheckpoint : checkpoint;
    const model::Tensors state = readStateDict(source);
    const ModelHeader header{paper::completed(release.settings),
                             std::make_shared<const Taxonomy>(release.taxonomy)};
    TensorFile file;
    try {
        paper::PaperModel(header.taxonomy, header.settings,
                          paper::Vocabulary::released(release.words, header.settings.paper.maxTokens),
                          release.priors, model::Parameters(convertWeights(state, release), at::kCPU))
            .save(file);
    } catch (const std::exception& error) {
        const std::string_view cause = error.what();
        fail("{}: this checkpoint doesn't fit {} and its vocabularies. {}", source.string(), config.string(),
             cause.substr(0, cause.find('\n')));
    }
    writeHeader(file, header);
    return file;
}

}  // namespace taxo::checkpoint
