#include "core/hub/repository.h"

#include <QtNetwork/QTcpServer>
#include <QtNetwork/QTcpSocket>

#include <future>

#include "core/base/error.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

std::string reply(std::string_view status, std::string_view headers, std::string_view body = {}) {
    return fmt::format("HTTP/1.1 {}\r\n{}Connection: close\r\nContent-Length: {}\r\n\r\n{}", status, headers,
                       body.size(), body);
}

std::string file(std::string_view content) {
    return reply("200 OK", fmt::format("X-Repo-Commit: c0ffee\r\nETag: W/\"of-{}\"\r\n", content), content);
}

/// A server on the loopback address that gives its replies in turn, and then drops every connection.
class MockServer {
public:
    explicit MockServer(std::vector<std::string> replies) {
        std::promise<int> port;
        auto listening = port.get_future();
        thread_ = std::jthread([this, replies = std::move(replies),
                                port = std::move(port)](const std::stop_token& stop) mutable {
            QTcpServer server;
            server.listen(QHostAddress::LocalHost);
            port.set_value(server.serverPort());
            for (std::size_t next = 0; !stop.stop_requested();)
                if (server.waitForNewConnection(10) &&
                    serve(*server.nextPendingConnection(), next < replies.size() ? replies[next] : ""))
                    ++next;
        });
        url = fmt::format("http://127.0.0.1:{}", listening.get());
    }

    QStringList requests() const {
        const std::scoped_lock lock(mutex_);
        return requests_;
    }

    std::string url;

private:
    /// Returns whether the reply is used up. One that names a commit serves a HEAD, and then without it a
    /// GET.
    bool serve(QTcpSocket& socket, const std::string& whole) {
        QString request;
        while (!request.endsWith("\r\n\r\n") && socket.waitForReadyRead()) request += socket.readAll();
        const std::scoped_lock lock(mutex_);
        requests_ << request;
        const bool head = request.startsWith("HEAD");
        QByteArray answer(whole.c_str());
        socket.write(head ? answer.left(answer.indexOf("\r\n\r\n") + 4)
                          : answer.replace("X-Repo-Commit", "X-Other"));
        socket.flush();
        socket.close();
        return !head || !answer.contains("X-Repo-Commit");
    }

    mutable std::mutex mutex_;
    QStringList requests_;
    std::jthread thread_;
};

/// A mock hub and an empty cache, which the environment points to.
struct Hub : MockServer {
    explicit Hub(std::vector<std::string> replies) : MockServer(std::move(replies)) {
        for (const char* name :
             {"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE", "HF_TOKEN",
              "HF_TOKEN_PATH", "HF_HUB_DISABLE_IMPLICIT_TOKEN"})
            qunsetenv(name);
        qputenv("no_proxy", "*");
        qputenv("HF_ENDPOINT", url.c_str());
        qputenv("HF_HOME", (scratch / "").c_str());
    }

    Scratch scratch;
    Path cache = scratch / "hub/models--acme--tiny";
};

hub::Repository tiny(const Progress& progress = ignoreProgress) {
    return {"acme/tiny", progress};
}

class RepositoryTest : public QObject {
    Q_OBJECT

private slots:
    void downloadsOnceIntoTheSharedCache() {
        const Hub hub({file("one"), file("two"), reply("404 Not Found", "")});
        for (int time = 0; time < 2; ++time) {
            QCOMPARE(tiny().require("config.json"), hub.cache / "snapshots/c0ffee/config.json");
            QCOMPARE(readFile(tiny().require("pool/config.json")), "two");
            QVERIFY(!tiny().find("modules.json"));
        }
        QCOMPARE(hub.requests().size(), 5);
        QVERIFY(hub.requests()[1].startsWith("GET /acme/tiny/resolve/main/config.json "));
        QVERIFY(hub.requests()[3].startsWith("GET /acme/tiny/resolve/c0ffee/pool/config.json "));
        QCOMPARE(readFile(hub.cache / "refs/main"), "c0ffee");
        QCOMPARE(readFile(hub.cache / "blobs/of-one"), "one");
    }

    void theTokenGoesToTheHubAlone() {
        const MockServer storage(
            {reply("403 Forbidden", ""), reply("200 OK", "ETag: \"other\"\r\n", "weights")});
        const Hub hub({reply("302 Found", "X-Repo-Commit: c0ffee\r\nX-Linked-ETag: \"abc\"\r\nLocation: " +
                                              storage.url + "/x\r\n")});
        hub.scratch.write("token", "made-up\n");
        QCOMPARE(std::filesystem::canonical(tiny().require("model.safetensors")).filename(), "abc");
        QVERIFY(hub.requests().at(0).contains("Authorization: Bearer made-up\r\n"));
        QVERIFY(!storage.requests().join("").contains("made-up"));
    }

    void aFailedDownloadSaysWhyAndLeavesNothing() {
        const std::string whole = file("weights");
        const Hub hub({whole.substr(0, whole.size() - 3), "", reply("503 Busy", ""),
                       reply("200 OK", "", "<html>"), reply("401 Unauthorized", ""),
                       reply("404 Not Found", ""), whole});
        for (const char* advice :
             {"try again", "use the fast preset", "answered 503", "sign in", "HF_TOKEN", "there is no model"})
            VERIFY_FAILS_WITH(tiny().require("model.safetensors"), advice);
        QVERIFY(std::filesystem::is_empty(hub.scratch / "hub"));
        QCOMPARE(readFile(tiny().require("model.safetensors")), "weights");
    }

    void progressCanCancel() {
        const Hub hub({file("weights")});
        const Progress cancel = [](std::string_view, double) { throw Cancelled(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled, tiny(cancel).require("model.safetensors"));
        QVERIFY(std::filesystem::is_empty(hub.scratch / "hub"));
    }

    void offlineAsksForNothing() {
        const Hub hub({file("one")});
        tiny().require("config.json");
        qputenv("HF_HUB_OFFLINE", "True");
        QCOMPARE(readFile(tiny().require("config.json")), "one");
        VERIFY_FAILS_WITH(tiny().require("tokenizer.json"), "HF_HUB_OFFLINE");
        QCOMPARE(hub.requests().size(), 2);
    }

    void badNamesAndCachesAreRefused() {
        const Hub hub({});
        VERIFY_FAILS_WITH(hub::Repository(hub.scratch / "absent", ignoreProgress), "no such folder");
        VERIFY_FAILS_WITH(tiny().find("../config.json"), "can't be one of its files");
        qputenv("HF_HUB_CACHE", hub.scratch.write("a file", "").c_str());
        VERIFY_FAILS_WITH(tiny().require("config.json"), "set HF_HOME");
        QVERIFY(hub.requests().isEmpty());
    }
};

TAXO_TEST(RepositoryTest)

}  // namespace taxo::test

#include "repository_test.moc"
