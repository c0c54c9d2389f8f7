#include "core/kernels/product.h"

#include "core/kernels/elementwise.h"

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <compare>
#include <cstring>
#include <map>
#include <stdexcept>

#ifdef TAXO_HAS_ONEDNN
#include <dnnl.hpp>
#endif

namespace taxo::kernels {
namespace {

/// c[m, n] = a[m, k] · b[k, n]
struct Plan {
    int64_t m;
    int64_t n;
    int64_t k;
    bool transposeA;
    bool transposeB;
    bool mixed;
    Write write;

    auto operator<=>(const Plan&) const = default;
};

#ifdef TAXO_HAS_ONEDNN

class Multiplier {
public:
    explicit Multiplier(const Plan& plan) {
        using Tag = dnnl::memory::format_tag;
        using Type = dnnl::memory::data_type;
        const Type type = plan.mixed ? Type::bf16 : Type::f32;
        const dnnl::memory::desc a({plan.m, plan.k}, type, plan.transposeA ? Tag::ba : Tag::ab);
        const dnnl::memory::desc b({plan.k, plan.n}, type, plan.transposeB ? Tag::ba : Tag::ab);
        const dnnl::memory::desc c({plan.m, plan.n}, Type::f32, Tag::ab);
        dnnl::primitive_attr attributes;
        attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);
        if (plan.write == Write::Add) {
            dnnl::post_ops addToResult;
            addToResult.append_sum();
            attributes.set_post_ops(addToResult);
        }
        const dnnl::matmul::primitive_desc description(engine(), a, b, c, attributes);
        matmul_ = dnnl::matmul(description);
        arguments_ = {{DNNL_ARG_SRC, dnnl::memory(a, engine(), nullptr)},
                      {DNNL_ARG_WEIGHTS, dnnl::memory(b, engine(), nullptr)},
                      {DNNL_ARG_DST, dnnl::memory(c, engine(), nullptr)},
                      {DNNL_ARG_SCRATCHPAD, dnnl::memory(description.scratchpad_desc(), engine())}};
    }

    void run(const void* a, const void* b, float* c) {
        arguments_[DNNL_ARG_SRC].set_data_handle(const_cast<void*>(a));
        arguments_[DNNL_ARG_WEIGHTS].set_data_handle(const_cast<void*>(b));
        arguments_[DNNL_ARG_DST].set_data_handle(c);
        matmul_.execute(stream_, arguments_);
        stream_.wait();
    }

private:
    static const dnnl::engine& engine() {
        static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
        return cpu;
    }

    dnnl::stream stream_{engine()};
    dnnl::matmul matmul_;
    std::unordered_map<int, dnnl::memory> arguments_;
};

void multiply(const Plan& plan, const void* a, const void* b, float* c) {
    // Never destroyed: OpenMP's threads may end after oneDNN has been unloaded.
    thread_local auto* const multipliers = new std::map<Plan, Multiplier>;
    multipliers->try_emplace(plan, plan).first->second.run(a, b, c);
}

#else

void multiply(const Plan& /*plan*/, const void* /*a*/, const void* /*b*/, float* /*c*/) {
    throw std::logic_error("This build has no oneDNN.");
}

#endif

/// oneDNN generates code for each shape, and a row's sum must not depend on how many rows come with it.
int64_t paddedRows(int64_t rows) {
    constexpr int64_t kStep = 16;
    return (rows + kStep - 1) / kStep * kStep;
}

/// A reused buffer that holds a matrix in the number type and with the padding that the product wants.
class Staging {
public:
    const void* stage(const float* matrix, int64_t rows, int64_t padded, int64_t width, bool mixed) {
        if (!mixed) return rows == padded ? matrix : pad(matrix, rows * width, padded * width);
        halves_.resize(std::max(halves_.size(), static_cast<size_t>(padded * width)));
        toBfloat16(matrix, halves_.data(), rows * width);
        std::fill_n(halves_.data() + rows * width, (padded - rows) * width, 0);
        return halves_.data();
    }

    float* pad(const float* values, int64_t length, int64_t paddedLength) {
        floats_.resize(std::max(floats_.size(), static_cast<size_t>(paddedLength)));
        std::fill(std::copy_n(values, length, floats_.data()), floats_.data() + paddedLength, 0);
        return floats_.data();
    }

private:
    hwy::AlignedVector<uint16_t> halves_;
    hwy::AlignedVector<float> floats_;
};

struct Stagings {
    Staging a;
    Staging b;
    Staging c;
};

Stagings& stagings() {
    thread_local Stagings own;
    return own;
}

void multiplyRows(Plan plan, const float* a, const float* weights, float* c) {
    const int64_t rows = plan.m;
    plan.m = paddedRows(rows);
    Stagings& own = stagings();
    float* const result =
        rows == plan.m ? c : own.c.pad(c, plan.write == Write::Add ? rows * plan.n : 0, plan.m * plan.n);
    multiply(plan, own.a.stage(a, rows, plan.m, plan.k, plan.mixed),
             own.b.stage(weights, plan.k, plan.k, plan.n, plan.mixed), result);
    if (result != c) std::copy_n(result, rows * plan.n, c);
}

}  // namespace

#ifdef TAXO_HAS_ONEDNN

bool available() {
    return true;
}

bool hasBfloat16() {
    const auto wanted = static_cast<unsigned>(dnnl::cpu_isa::avx512_core_bf16);
    return (static_cast<unsigned>(dnnl::get_effective_cpu_isa()) & wanted) == wanted;
}

#else

bool available() {
    return false;
}
bool hasBfloat16() {
    return false;
}

#endif

void Product::forward(const float* x, const float* w, float* y, Write write) const {
    multiplyRows({rows, outputs, inputs, false, true, mixed, write}, x, w, y);
}

void Product::inputGradient(const float* dy, const float* w, float* dx, Write write) const {
    multiplyRows({rows, inputs, outputs, false, false, mixed, write}, dy, w, dx);
}

void Product::weightGradient(const float* dy, const float* x, float* dw, Write write) const {
    const int64_t padded = paddedRows(rows);
    Stagings& own = stagings();
    multiply({outputs, inputs, padded, true, false, mixed, write},
             own.a.stage(dy, rows, padded, outputs, mixed), own.b.stage(x, rows, padded, inputs, mixed), dw);
}

}  // namespace taxo::kernels
