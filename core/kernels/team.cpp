#include "core/kernels/team.h"

#include <omp.h>

#include <algorithm>
#include <exception>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace taxo::kernels {
namespace {

/// Adam's moments decay into denormals, which some processors take a hundred times longer over.
class FlushDenormals {
#ifdef __SSE__
public:
    FlushDenormals() { _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON); }
    ~FlushDenormals() { _MM_SET_FLUSH_ZERO_MODE(before_); }
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;

private:
    unsigned before_ = _MM_GET_FLUSH_ZERO_MODE();
#endif
};

}  // namespace

int shareCount(int64_t length) {
    return static_cast<int>(std::clamp<int64_t>(length, 1, omp_get_max_threads()));
}

void inShares(int64_t length, const std::function<void(const Share&)>& work) {
    const int count = shareCount(length);
    std::exception_ptr failure;
#pragma omp parallel for schedule(static, 1)
    for (int index = 0; index < count; ++index) {
        omp_set_num_threads(1);  // for this region only: oneDNN then plans each product for one core
        [[maybe_unused]] const FlushDenormals flush;
        try {
            work({index, length * index / count, length * (index + 1) / count});
        } catch (...) {
#pragma omp critical
            failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace taxo::kernels
