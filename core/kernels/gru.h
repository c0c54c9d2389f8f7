#pragma once

#include <cstdint>
#include <span>

namespace taxo::kernels {

/// The recurrent half of a bidirectional GRU, over texts whose tokens lie end to end. Gates come as reset,
/// update, new.
struct Gru {
    std::span<const int64_t> starts;  ///< Each text's first token, then the number of tokens.
    int64_t width;

    struct Forward {
        const float* inputs;   ///< [rows, 2, 3 · width]: the input half of the gates
        const int64_t* rows;   ///< Each token's row in `inputs`, so that equal words share one.
        const float* weights;  ///< [2, 3, from, to]
        const float* biases;   ///< [2, 3 · width]
        float* gates;          ///< [tokens, 2, 4 · width] for the backward pass, or null
        float* states;         ///< [tokens, 2, width]
    };

    struct Backward {
        const float* weights;  ///< [2, 3, to, from]
        const float* gates;
        const float* states;
        const float* dStates;
        float* dInputs;     ///< [tokens, 2, 3 · width]
        float* dRecurrent;  ///< [2, tokens, 3 · width]
        float* previous;    ///< [2, tokens, width]: the state that each step started from
    };

    void forward(const Forward& pass) const;
    void backward(const Backward& pass) const;
};

}  // namespace taxo::kernels
