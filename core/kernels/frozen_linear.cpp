#include "core/kernels/frozen_linear.h"

#include <hwy/aligned_allocator.h>

#include <stdexcept>
#include <vector>

#ifdef TAXO_HAS_ONEDNN
#include <dnnl.hpp>
#endif

namespace taxo::kernels {

#ifdef TAXO_HAS_ONEDNN

struct FrozenLinear::Plan {
    dnnl::engine engine{dnnl::engine::kind::cpu, 0};
    dnnl::matmul::primitive_desc description;
    dnnl::matmul matmul;
    dnnl::memory weight;
    dnnl::memory bias;
};

FrozenLinear::FrozenLinear(const float* weight, const float* bias, int64_t inputs, int64_t outputs, Then then,
                           bool mixed, int64_t rows) {
    using Tag = dnnl::memory::format_tag;
    using Type = dnnl::memory::data_type;
    const Type factor = mixed ? Type::bf16 : Type::f32;
    dnnl::post_ops afterwards;
    if (then == Then::Add) afterwards.append_sum();
    if (then == Then::Gelu) afterwards.append_eltwise(dnnl::algorithm::eltwise_gelu_erf, 0, 0);
    dnnl::primitive_attr attributes;
    attributes.set_post_ops(afterwards);
    attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);

    const auto plan = std::make_shared<Plan>();
    plan->bias = dnnl::memory({{1, outputs}, Type::f32, Tag::ab}, plan->engine);
    std::copy_n(bias, outputs, static_cast<float*>(plan->bias.get_data_handle()));
    plan->description = dnnl::matmul::primitive_desc(
        plan->engine, {{rows, inputs}, factor, Tag::ab}, {{inputs, outputs}, factor, Tag::any},
        plan->bias.get_desc(), {{rows, outputs}, then == Then::Gelu ? factor : Type::f32, Tag::ab},
        attributes);
    plan->matmul = dnnl::matmul(plan->description);

    dnnl::memory plain({{inputs, outputs}, Type::f32, Tag::ba}, plan->engine, const_cast<float*>(weight));
    plan->weight = dnnl::memory(plan->description.weights_desc(), plan->engine);
    dnnl::stream stream(plan->engine);
    dnnl::reorder(plain, plan->weight).execute(stream, plain, plan->weight);
    stream.wait();
    plan_ = plan;
}

void FrozenLinear::operator()(const void* input, void* output) const {
    const auto& [engine, description, matmul, weight, bias] = *plan_;
    thread_local hwy::AlignedVector<char> scratch;
    scratch.resize(std::max(scratch.size(), description.scratchpad_desc().get_size()));
    dnnl::stream stream(engine);
    matmul.execute(stream, {{DNNL_ARG_SRC, {description.src_desc(), engine, const_cast<void*>(input)}},
                            {DNNL_ARG_WEIGHTS, weight},
                            {DNNL_ARG_BIAS, bias},
                            {DNNL_ARG_DST, {description.dst_desc(), engine, output}},
                            {DNNL_ARG_SCRATCHPAD, {description.scratchpad_desc(), engine, scratch.data()}}});
    stream.wait();
}

#else

FrozenLinear::FrozenLinear(const float*, const float*, int64_t, int64_t, Then, bool, int64_t) {
    throw std::logic_error("This build has no oneDNN.");
}

void FrozenLinear::operator()(const void*, void*) const {}

#endif

}  // namespace taxo::kernels
