#include "core/model/operators.h"
#include "core/model/structure_encoder.h"

#include <ATen/ATen.h>

namespace taxo::model {
namespace {

struct State {
    at::Tensor cell;
    at::Tensor hidden;

    State scaled(const at::Tensor& factors) const { return {cell * factors, hidden * factors}; }
};

/// One direction's weights. A whole level of the tree goes through at once.
struct Cell {
    Linear ioux;
    Linear iouh;
    Linear fx;
    Linear fh;

    Cell(const std::string& name, int64_t width, Parameters& parameters)
        : ioux(name + ".ioux", width, width / 2 * 3, parameters),
          iouh(name + ".iouh", width / 2, width / 2 * 3, parameters),
          fx(name + ".fx", width, width / 2, parameters),
          fh(name + ".fh", width / 2, width / 2, parameters) {}

    /// What stays of each source's cell, given fx of the node that it feeds.
    at::Tensor kept(const at::Tensor& forgetInput, const State& sources, const Pass& pass) const {
        return (forgetInput + fh(sources.hidden, pass)).sigmoid() * sources.cell;
    }

    /// `sums` holds the sums over each node's sources of what they keep and of h, or nothing where there are
    /// none.
    State step(const at::Tensor& input, const State& sums, const Pass& pass) const {
        const bool fed = sums.cell.defined();
        const auto gates = (ioux(input, pass) + (fed ? iouh(sums.hidden, pass) : iouh.bias)).chunk(3, -1);
        const at::Tensor fresh = gates[0].sigmoid() * gates[2].tanh();
        const at::Tensor cell = fed ? fresh + sums.cell : fresh;
        return {cell, gates[1].sigmoid() * cell.tanh()};
    }
};

struct Level {
    at::Tensor input;
    at::Tensor edges;
    at::Tensor parents;
};

std::vector<at::Tensor> upward(const Cell& cell, const std::vector<Level>& levels, const Pass& pass) {
    std::vector<at::Tensor> hidden(levels.size());
    State below;
    for (size_t depth = levels.size(); depth-- > 0;) {
        const at::Tensor& input = levels[depth].input;
        State sums;
        if (below.cell.defined()) {
            const Level& children = levels[depth + 1];
            const State sources = below.scaled(children.edges[0]);
            const at::Tensor forgetInput = cell.fx(input, pass);
            const at::Tensor kept = cell.kept(forgetInput.index_select(0, children.parents), sources, pass);
            const at::Tensor zeros = at::zeros_like(forgetInput);
            sums = {zeros.index_add(0, children.parents, kept),
                    zeros.index_add(0, children.parents, sources.hidden)};
        }
        below = cell.step(input, sums, pass);
        hidden[depth] = below.hidden;
    }
    return hidden;
}

std::vector<at::Tensor> downward(const Cell& cell, const std::vector<Level>& levels, const Pass& pass) {
    std::vector<at::Tensor> hidden;
    State above;
    for (const Level& level : levels) {
        State sums;
        if (above.cell.defined()) {
            const State sources =
                State{above.cell.index_select(0, level.parents), above.hidden.index_select(0, level.parents)}
                    .scaled(level.edges[1]);
            sums = {cell.kept(cell.fx(level.input, pass), sources, pass), sources.hidden};
        }
        above = cell.step(level.input, sums, pass);
        hidden.push_back(above.hidden);
    }
    return hidden;
}

class TreeLstm final : public StructureEncoder {
public:
    TreeLstm(const StructureShape& shape, std::span<const float> priors, Parameters& parameters)
        : edges_(parameters.add("tree_lstm.edges", startingEdges(priors))),
          up_("tree_lstm.up", shape.width, parameters),
          down_("tree_lstm.down", shape.width, parameters),
          dropout_(shape.dropout) {}

    at::Tensor edgeWeights() const override { return edges_.detach(); }

private:
    at::Tensor encode(const at::Tensor& states, const Forest& forest, const Pass& pass) const override {
        const at::Tensor edges = edgesOfRows(edges_, forest, pass);
        std::vector<Level> levels;
        std::vector<at::Tensor> rows;
        for (const Forest::Level& level : forest.levels()) {
            levels.push_back(
                {states.index_select(0, level.rows), edges.index_select(1, level.rows), level.parents});
            rows.push_back(level.rows);
        }
        const at::Tensor byLevel =
            at::cat({at::cat(upward(up_, levels, pass)), at::cat(downward(down_, levels, pass))}, 2);
        return dropout(byLevel.index_select(0, at::cat(rows).argsort()), dropout_, pass);
    }

    at::Tensor edges_;
    Cell up_;
    Cell down_;
    double dropout_;
};

}  // namespace

std::unique_ptr<StructureEncoder> makeTreeLstm(const StructureShape& shape, std::span<const float> priors,
                                               Parameters& parameters) {
    return std::make_unique<TreeLstm>(shape, priors, parameters);
}

}  // namespace taxo::model
