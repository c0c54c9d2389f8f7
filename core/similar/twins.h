#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/base/progress.h"

namespace taxo {

/// Finds texts that are equal or nearly so: they differ in case, punctuation, word order or a small part of
/// their letters. It takes linear time, and keeps 64 bytes for a text of any length.
class TwinFinder {
public:
    using TextOf = std::function<std::string(std::uint32_t text)>;

    /// Texts are numbered from 0, in the order of adding.
    void add(std::span<const std::string> texts);
    /// Groups of two or more, each ascending.
    std::vector<std::vector<std::uint32_t>> groups(const TextOf& textOf, const Progress& progress) const;

private:
    // MinHash: a pair of twins shares one of these bands 99 times in 100.
    static constexpr int kBands = 10;
    static constexpr int kHashesPerBand = 5;
    static constexpr int kHashes = kBands * kHashesPerBand;

    struct Signature {
        explicit Signature(std::string_view text = {});
        /// Band -1 is the whole text.
        std::uint64_t key(int band) const;
        bool mayBeTwinOf(const Signature& other) const;

        std::uint64_t whole;
        std::array<std::uint8_t, kHashes> hashes{};
    };

    std::vector<Signature> signatures_;
};

}  // namespace taxo
