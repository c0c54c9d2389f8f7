#include "core/checkpoint/weights.h"

#include <ATen/ATen.h>

#include "core/base/error.h"
#include "core/model/forest.h"
#include "core/paper/paper_model.h"

namespace taxo::checkpoint {
namespace {

class Converter {
public:
    Converter(const model::Tensors& state, const Release& release)
        : state_(state), release_(release), rows_(model::indexTensor(release.rows)) {
        tree_ = model::Forest::whole(paper::parentsOf(release.taxonomy));
    }

    model::Tensors run() {
        textEncoder();
        fusion();
        if (release_.settings.structure == "gcn") gcn();
        if (release_.settings.structure == "treelstm") treeLstm();
        return std::move(result_);
    }

private:
    const at::Tensor& get(const std::string& name) const {
        if (!state_.contains(name)) fail("It lacks \"{}\".", name);
        return state_.at(name);
    }

    at::Tensor inOrder(const at::Tensor& byNode, int64_t dimension = 0) const {
        if (byNode.size(dimension) != rows_.size(0))
            fail("It has {} nodes, and the label vocabulary {}.", byNode.size(dimension), rows_.size(0));
        return byNode.index_select(dimension, rows_);
    }

    /// Of a matrix by parent and child, each node's entry under its parent.
    at::Tensor onEdges(const at::Tensor& matrix) const {
        return inOrder(inOrder(matrix), 1).gather(0, tree_.parents.unsqueeze(0))[0] * tree_.hasParent;
    }

    void textEncoder() {
        if (state_.contains("text_encoder.rnn.gru.weight_ih_l1"))
            fail("Its GRU has several layers, and only one can be loaded.");
        const auto bothWays = [&](const std::string& name) {
            return at::stack({get("text_encoder.rnn.gru." + name + "_l0"),
                              get("text_encoder.rnn.gru." + name + "_l0_reverse")});
        };
        result_["words"] = get("token_embedding.embedding.weight");
        result_["gru.input.weight"] = bothWays("weight_ih").flatten(0, 1);
        result_["gru.input.bias"] = bothWays("bias_ih").flatten();
        result_["gru.weight"] = bothWays("weight_hh");
        result_["gru.bias"] = bothWays("bias_hh");
        std::vector<at::Tensor> taps;
        std::vector<at::Tensor> biases;
        for (std::size_t i = 0; i < release_.settings.paper.kernelSizes.size(); ++i) {
            taps.push_back(get(fmt::format("text_encoder.convs.{}.weight", i)).permute({2, 0, 1}));
            biases.push_back(get(fmt::format("text_encoder.convs.{}.bias", i)));
        }
        result_["filters.taps"] = at::cat(taps);
        result_["filters.bias"] = at::cat(biases);
    }

    void fusion() {
        const at::Tensor weight = inOrder(get("hiagm.linear.weight"));
        result_["classifier.bias"] = inOrder(get("hiagm.linear.bias"));
        if (release_.settings.structure == "none") {
            result_["classifier.weight"] = weight.unsqueeze(0);
            return;
        }
        const auto byNode = [&](const at::Tensor& wide) {
            return inOrder(wide.unflatten(0, {rows_.size(0), -1}));
        };
        result_["classifier.weight"] = byNode(weight.t()).transpose(1, 2);
        if (release_.settings.fusion == "la") {
            result_["labels"] = inOrder(get("hiagm.label_embedding.embedding.weight"));
            return;
        }
        for (const std::string part : {"transformation.weight", "transformation.bias"})
            result_[part] = byNode(get("hiagm." + part));
    }

    void gcn() {
        const auto of = [&](const std::string& name) {
            return get("structure_encoder.model.model.0." + name);
        };
        result_["gcn.0.edges"] = at::stack({onEdges(of("adj_matrix")), onEdges(of("out_adj_matrix").t())});
        result_["gcn.0.edge_biases"] = inOrder(at::stack({of("edge_bias"), of("out_edge_bias")}), 1);
        result_["gcn.0.gates"] = at::cat({of("gate_weight"), of("out_gate_weight"), of("loop_gate")}, 1).t();
        result_["gcn.0.gate_biases"] = inOrder(at::cat({of("bias_gate"), of("out_bias_gate")}, 1)).t();
    }

    void treeLstm() {
        const std::string up = "structure_encoder.model.bottom_up_lstm.";
        const std::string down = "structure_encoder.model.top_down_lstm.";
        result_["tree_lstm.edges"] = at::stack({onEdges(get(up + "prob")), onEdges(get(down + "prob"))});
        for (const std::string layer : {"ioux", "iouh", "fx", "fh"})
            for (const std::string& part : {layer + ".weight", layer + ".bias"}) {
                result_["tree_lstm.up." + part] = get(up + part);
                result_["tree_lstm.down." + part] = get(down + part);
            }
    }

    const model::Tensors& state_;
    const Release& release_;
    at::Tensor rows_;
    model::Forest tree_;
    model::Tensors result_;
};

}  // namespace

model::Tensors convertWeights(const model::Tensors& state, const Release& release) {
    return Converter(state, release).run();
}

}  // namespace taxo::checkpoint
