#include "core/engine/presets.h"

#include "core/paper/preset.h"
#include "core/ranker/preset.h"
#include "core/shortlist/local.h"

namespace taxo::engine {

const Preset& presetOf(const TrainSettings& settings) {
    static const std::map<std::string, Preset> presets{
        {"accurate", ranker::preset()},
        {"fast", ranker::preset()},
        {"local", shortlist::localPreset()},
        {"paper", {paper::train, paper::load, paper::estimate}},
    };
    const auto found = presets.find(settings.preset);
    if (found == presets.end())
        fail<UsageError>("There is no preset \"{}\". Choose one of: {}.", settings.preset,
                         fmt::join(std::views::keys(presets), ", "));
    return found->second;
}

std::unique_ptr<Classifier> loadClassifier(const TensorFile& file, const ModelHeader& header) {
    try {
        return presetOf(header.settings).load(file, header.taxonomy, header.settings);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        if (std::string_view(error.what()).starts_with(file.origin())) throw;
        fail("{}: this model can't be loaded. {}", file.origin(), error.what());
    }
}

}  // namespace taxo::engine
