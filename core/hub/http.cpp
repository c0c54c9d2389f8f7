#include "core/hub/http.h"

#include <curl/curl.h>

#include <array>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <memory>

#include "core/base/text.h"

namespace taxo::hub {
namespace {

struct Transfer {
    const Request& request;
    std::ostream* body;
    Response response;
    std::exception_ptr stop;
};

std::size_t onBody(char* bytes, std::size_t /*one*/, std::size_t count, Transfer* transfer) {
    return transfer->body->write(bytes, static_cast<std::streamsize>(count)) ? count : 0;
}

std::size_t onHeader(char* bytes, std::size_t /*one*/, std::size_t count, Transfer* transfer) {
    const std::string_view line(bytes, count);
    if (const std::size_t colon = line.find(':'); colon != line.npos) {
        const std::string name = folded(line.substr(0, colon));
        if (name == "etag") transfer->response.headers.erase(name);
        transfer->response.headers.emplace(name, trimmed(line.substr(colon + 1)));
    }
    return count;
}

int onProgress(Transfer* transfer, curl_off_t total, curl_off_t done, curl_off_t /*up*/,
               curl_off_t /*sent*/) {
    try {
        transfer->request.progress(total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 0);
        return 0;
    } catch (...) {
        transfer->stop = std::current_exception();
        return 1;
    }
}

/// A libcurl that was copied into a package would look for them where it was built.
std::string trustedAuthorities() {
    for (const std::string& file :
         std::array<std::string, 5>{environment("SSL_CERT_FILE"), environment("CURL_CA_BUNDLE"),
                                    "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                                    "/etc/ssl/ca-bundle.pem"})
        if (std::error_code unreadable; std::filesystem::exists(file, unreadable)) return file;
    return {};
}

}  // namespace

Response fetch(const Request& request, std::ostream* body) {
    const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(), curl_easy_cleanup);
    const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(curl.get(), option, value); };
    Transfer transfer{request, body};
    std::array<char, CURL_ERROR_SIZE> detail{};
    set(CURLOPT_URL, request.url.c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_USERAGENT, "taxoscope/" TAXOSCOPE_VERSION);
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_NOBODY, body ? 0L : 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, request.stallSeconds);
    set(CURLOPT_LOW_SPEED_TIME, request.stallSeconds);
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_ERRORBUFFER, detail.data());
    set(CURLOPT_WRITEFUNCTION, onBody);
    set(CURLOPT_HEADERFUNCTION, onHeader);
    set(CURLOPT_XFERINFOFUNCTION, onProgress);
    set(CURLOPT_NOPROGRESS, 0L);
    for (const CURLoption option : {CURLOPT_WRITEDATA, CURLOPT_HEADERDATA, CURLOPT_XFERINFODATA})
        set(option, &transfer);
    if (!request.token.empty()) {
        set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        set(CURLOPT_XOAUTH2_BEARER, request.token.c_str());
    }
    if (const std::string file = trustedAuthorities(); !file.empty()) set(CURLOPT_CAINFO, file.c_str());

    const CURLcode code = curl_easy_perform(curl.get());
    if (transfer.stop) std::rethrow_exception(transfer.stop);
    if (code != CURLE_OK) transfer.response.failure = detail[0] ? detail.data() : curl_easy_strerror(code);
    curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &transfer.response.status);
    return transfer.response;
}

std::string environment(const char* name, const std::string& otherwise) {
    const char* value = std::getenv(name);
    return value && *value ? value : otherwise;
}

}  // namespace taxo::hub
