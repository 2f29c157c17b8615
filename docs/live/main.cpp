// The one function that a page calls.
#include <string>

import lsq.live;

// The answer stays valid until the next call.
extern "C" const char* respond(const char* request) {
  static std::string answer;
  answer = lsq::live::respond(request);
  return answer.c_str();
}
