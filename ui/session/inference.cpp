#include "ui/session/inference.h"

namespace taxo::ui {

Inference::Inference() {
    worker_.setParent(this);
    connect(&worker_, &Worker::answered, this, [this](const Json& result) {
        if (const Question question = takeAnswered(); question.asker) question.answer(result);
    });
    connect(&worker_, &Worker::failed, this, [this](const QString& message) {
        if (const Question question = takeAnswered(); question.asker && question.failure)
            question.failure(message);
    });
}

void Inference::ask(QObject* asker, Json request, Answer answer, Failure failure) {
    for (Question& older : questions_)
        if (older.asker == asker && older.request->at("job") == request.at("job")) older.asker = nullptr;
    questions_.push_back(
        {asker, std::make_shared<Json>(std::move(request)), std::move(answer), std::move(failure)});
    if (questions_.size() == 1) worker_.send(*questions_.front().request);
}

void Inference::forget(const QObject* asker) {
    for (Question& question : questions_)
        if (question.asker == asker) question.asker = nullptr;
}

Inference::Question Inference::takeAnswered() {
    Question answered = std::move(questions_.front());
    questions_.pop_front();
    std::erase_if(questions_, [](const Question& question) { return !question.asker; });
    if (!questions_.empty()) worker_.send(*questions_.front().request);
    return answered;
}

}  // namespace taxo::ui
