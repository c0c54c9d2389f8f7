#pragma once

#include <random>

#include "core/classifier/classifier.h"
#include "core/taxonomy/builder.h"

namespace taxo::test {

/// A small shop of uneven depth. "Pets > Aquarium" and "Pets > Birds" have no examples.
inline TrainingTask groceryTask(bool severalPaths = true) {
    struct Shelf {
        std::vector<std::string> paths;
        std::vector<std::string> goods;
    };
    std::vector<Shelf> shelves{
        {{"Food > Dairy > Cheese"}, {"cheddar", "gouda", "mozzarella", "cheese"}},
        {{"Food > Dairy > Milk"}, {"milk", "buttermilk", "牛奶", "нежирное молоко"}},
        {{"Food > Dairy"}, {"creamery", "dairy aisle"}},
        {{"Food > Meat > Beef"}, {"steak", "brisket", "beef", "牛排"}},
        {{"Food > Meat > Poultry"}, {"turkey", "drumsticks", "poultry"}},
        {{"Food > Bread"}, {"baguette", "sourdough", "bread", "面包"}},
        {{"Pets > Cat Food"}, {"kibble", "kitten pouch", "cat food"}},
        {{"Soap"}, {"shampoo", "detergent", "soap"}},
        {{}, {"opening hours", "job offers"}},
    };
    if (severalPaths) shelves.push_back({{"Food > Meat > Poultry", "Pets > Cat Food"}, {"chicken"}});

    TaxonomyBuilder builder(taxonomyOfPaths({"Food > Dairy > Cheese", "Food > Dairy > Milk",
                                             "Food > Meat > Beef", "Food > Meat > Poultry", "Food > Bread",
                                             "Pets > Cat Food", "Pets > Aquarium", "Soap"}));
    builder.path(std::vector<std::string>{"Pets", "Birds"}).description = "Millet for parrots and budgies";
    TrainingTask task{std::make_shared<const Taxonomy>(builder.build())};
    const std::vector<std::string> fillers{"",      "cheap", "best",        "organic",
                                           "large", "fresh", "family pack", "新鲜"};
    std::mt19937 random(1);
    for (int count = 0; count < 700; ++count) {
        const Shelf& shelf = shelves[random() % shelves.size()];
        Example example;
        for (const auto* words : {&fillers, &shelf.goods, &fillers})
            example.text += (*words)[random() % words->size()] + " ";
        for (const std::string& path : shelf.paths) example.labels.push_back(*task.taxonomy->findPath(path));
        (count % 7 == 0 ? task.val : task.train).push_back(example);
    }
    return task;
}

}  // namespace taxo::test
