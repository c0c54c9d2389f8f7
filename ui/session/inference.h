#pragma once

#include <QPointer>

#include <deque>

#include "ui/session/worker.h"

namespace taxo::ui {

/// The worker that keeps the current model loaded and answers quick questions, while another one trains.
class Inference : public QObject {
    Q_OBJECT
public:
    using Answer = std::function<void(const Json& result)>;
    using Failure = std::function<void(const QString& message)>;

    Inference();

    /// A newer question with the same asker and job replaces the older, whose answer never arrives. Neither
    /// does one after the asker is gone.
    void ask(QObject* asker, Json request, Answer answer, Failure failure = {});
    /// Drops the asker's questions.
    void forget(const QObject* asker);
    bool idle() const { return questions_.empty(); }

private:
    struct Question {
        QPointer<QObject> asker;
        std::shared_ptr<const Json> request;
        Answer answer;
        Failure failure;
    };

    Question takeAnswered();

    Worker worker_;
    std::deque<Question> questions_;  ///< The worker has the first.
};

}  // namespace taxo::ui
