// Written by generate_constants.py; change that script, not this file. Coefficients start at degree 0.
#pragma once

#include "devicelib/math/pair.h"

namespace softwarp::devicelib {

template <class T>
struct Constants;

template <>
struct Constants<float> {
  static constexpr Pair<float> kPi = {0x1.921fb6p+1F, -0x1.777a5cp-24F};
  static constexpr Pair<float> kLn2 = {0x1.62e43p-1F, -0x1.05c61p-29F};
  static constexpr Pair<float> kLn10 = {0x1.26bb1cp+1F, -0x1.12aabap-25F};
  static constexpr Pair<float> kLog2E = {0x1.715476p+0F, 0x1.4ae0cp-26F};
  static constexpr Pair<float> kLog10E = {0x1.bcb7b2p-2F, -0x1.5b235ep-27F};
  static constexpr float kPiParts[] = {0x1.921fb6p+1F, -0x1.777a5cp-24F, -0x1.ee59dap-49F};

  // The high parts are short enough for an exact product with any exponent.
  static constexpr Pair<float> kShortLn2 = {0x1.62ep-1F, 0x1.0bfbe8p-15F};
  static constexpr Pair<float> kShortLog10Of2 = {0x1.344p-2F, 0x1.3509f8p-18F};

  // exp(r) = 1 + r P(r), within 2^-23.4
  static constexpr float kExp[] = {0x1.fffff6p-1F, 0x1.fffdc4p-2F, 0x1.555a7ep-3F, 0x1.573acep-5F, 0x1.0fa13cp-7F};

  // exp2(r) = 1 + r P(r), within 2^-28.3
  static constexpr float kExp2[] = {0x1.62e43p-1F, 0x1.ebfbdcp-3F,  0x1.c6af7cp-5F,
                                    0x1.3b2dep-7F, 0x1.5f082ep-10F, 0x1.416b5p-13F};

  // expm1(r) = r + r^2 P(r), within 2^-26.1
  static constexpr float kExpm1[] = {0x1p-1F, 0x1.5554b2p-3F, 0x1.5554c8p-5F, 0x1.12267ap-7F, 0x1.6d7226p-10F};

  // sinh(x) = x + x^3 P(x^2), within 2^-34.3
  static constexpr float kSinh[] = {0x1.555556p-3F, 0x1.110fbep-7F, 0x1.a2e338p-13F};

  // cosh(x) = 1 + x^2 P(x^2), within 2^-33.2
  static constexpr float kCosh[] = {0x1p-1F, 0x1.5554e6p-5F, 0x1.6d4f1p-10F};

  // tanh(x) = x + x^3 P(x^2), within 2^-27.7
  static constexpr float kTanh[] = {-0x1.555532p-2F, 0x1.1106f6p-3F, -0x1.b835a4p-5F, 0x1.51f8cep-6F, -0x1.750ce2p-8F};

  // log(1 + f) = f + f^2 P(f), within 2^-27.8
  static constexpr float kLog1p[] = {-0x1.fffff8p-2F, 0x1.55555p-2F,   -0x1.000438p-2F, 0x1.99a428p-3F, -0x1.542402p-3F,
                                     0x1.226b2ap-3F,  -0x1.0f4f0ep-3F, 0x1.087e6p-3F,   -0x1.383ebcp-4F};

  // sin(x) = x + x^3 P(x^2), within 2^-27.9
  static constexpr float kSin[] = {-0x1.555546p-3F, 0x1.110778p-7F, -0x1.9953fep-13F};

  // cos(x) = 1 + x^2 P(x^2), within 2^-33.1
  static constexpr float kCos[] = {-0x1p-1F, 0x1.55554ap-5F, -0x1.6c0c1ap-10F, 0x1.99e0e4p-16F};

  // sin(pi x) = x P(x^2), within 2^-25.1
  static constexpr float kSinpi[] = {0x1.921fb6p+1F, -0x1.4abbeep+2F, 0x1.466ee4p+1F, -0x1.32e03cp-1F, 0x1.466de4p-4F};

  // cos(pi x) = 1 + x^2 P(x^2), within 2^-24.1
  static constexpr float kCospi[] = {-0x1.3bd3bp+2F, 0x1.03bd9ap+2F, -0x1.550206p+0F, 0x1.c29256p-3F};

  // asin(x) = x + x^3 P(x^2), within 2^-27.6
  static constexpr float kAsin[] = {0x1.5555c8p-3F, 0x1.330204p-4F, 0x1.747bb8p-5F, 0x1.8c3e5p-6F, 0x1.595c6p-5F};

  // atan(x) = x + x^3 P(x^2), within 2^-25.8
  static constexpr float kAtan[] = {-0x1.5554dcp-2F, 0x1.9978eep-3F, -0x1.230ab2p-3F, 0x1.b4dffep-4F,
                                    -0x1.355464p-4F, 0x1.61f8bcp-5F, -0x1.0c262ap-6F, 0x1.7ec704p-9F};

  // erf(x) = x + x P(x^2), within 2^-29.4
  static constexpr float kErf[] = {0x1.06eba8p-3F, -0x1.81273ep-2F,  0x1.ce2ce6p-4F, -0x1.b7f71ap-6F,
                                   0x1.53f224p-8F, -0x1.a3515ep-11F, 0x1.4771fcp-14F};

  // log2(erfc(1 + t)) = P(t), within 2^-27.2
  static constexpr float kLog2Erfc[] = {-0x1.558eaep+1F, -0x1.e75308p+1F, -0x1.37661ap+0F, -0x1.e90d64p-5F,
                                        0x1.c8fba2p-7F,  -0x1.37844cp-9F, 0x1.99ebb6p-13F};

  // (1 + 2x) erfcx(x) = 1 + P((x - 2) / (x + 2)), within 2^-24.1
  static constexpr float kErfcx[] = {0x1.1ba03ap-2F,   -0x1.7bf52cp-4F,  -0x1.54085cp-3F, 0x1.4ff228p-3F,
                                     -0x1.bc1298p-5F,  -0x1.044a82p-7F,  0x1.1c5bbap-7F,  0x1.11aca8p-10F,
                                     -0x1.6a684cp-10F, -0x1.81dbc6p-13F, 0x1.45da38p-13F};
};

template <>
struct Constants<double> {
  static constexpr Pair<double> kPi = {0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53};
  static constexpr Pair<double> kLn2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
  static constexpr Pair<double> kLn10 = {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};
  static constexpr Pair<double> kLog2E = {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
  static constexpr Pair<double> kLog10E = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
  static constexpr Pair<double> kEuler = {0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58};
  static constexpr Pair<double> kLgammaSlope = {0x1.b0ee6072093cep-2, 0x1.6cb90701fbfabp-58};
  static constexpr Pair<double> kLogPi = {0x1.250d048e7a1bdp+0, 0x1.7abf2ad8d5088p-57};
  static constexpr Pair<double> kLogSqrtTwoPi = {0x1.d67f1c864beb5p-1, -0x1.65b5a1b7ff5dfp-55};
  static constexpr Pair<double> kTwoThirds = {0x1.5555555555555p-1, 0x1.5555555555555p-55};
  static constexpr double kPiParts[] = {0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53, -0x1.f1976b7ed8fbcp-109};

  // The high parts are short enough for an exact product with any exponent.
  static constexpr Pair<double> kShortLn2 = {0x1.62e42fefa4p-1, -0x1.8432a1b0e2634p-43};
  static constexpr Pair<double> kShortLog10Of2 = {0x1.34413509f8p-2, -0x1.80433b83b532ap-44};

  // exp(r) = 1 + r P(r), within 2^-57.9
  static constexpr double kExp[] = {0x1p+0,
                                    0x1.000000000000ap-1,
                                    0x1.555555555550bp-3,
                                    0x1.555555555079p-5,
                                    0x1.1111111124b13p-7,
                                    0x1.6c16c1843e9d5p-10,
                                    0x1.a01a0136d40f7p-13,
                                    0x1.a01999f8f9695p-16,
                                    0x1.71df0f45ceb69p-19,
                                    0x1.28ad75008ac63p-22,
                                    0x1.ad9bf71b857a4p-26};

  // exp2(r) = 1 + r P(r), within 2^-57.8
  static constexpr double kExp2[] = {0x1.62e42fefa39efp-1,  0x1.ebfbdff82c59cp-3,  0x1.c6b08d704a0d4p-5,
                                     0x1.3b2ab6fba11f1p-7,  0x1.5d87fe78b3beep-10, 0x1.4309130c0230ep-13,
                                     0x1.ffcbfbf89e87bp-17, 0x1.62bfcddba7aecp-20, 0x1.b5260e090433cp-24,
                                     0x1.e611a5123a89bp-28, 0x1.e80e366009221p-32};

  // exp2(r) = 1 + r P(r), within 2^-28.9
  static constexpr double kShortExp2[] = {0x1.62e430af273f8p-1, 0x1.ebfbdc3c313ecp-3,  0x1.c6aee88e6be2bp-5,
                                          0x1.3b2d4cf13363cp-7, 0x1.5f3e530118068p-10, 0x1.41fbbc677c2cep-13};

  // expm1(r) = r + r^2 P(r), within 2^-61.7
  static constexpr double kExpm1[] = {0x1p-1,
                                      0x1.5555555555559p-3,
                                      0x1.5555555555555p-5,
                                      0x1.111111110f628p-7,
                                      0x1.6c16c16c16b6ep-10,
                                      0x1.a01a01b021b88p-13,
                                      0x1.a01a01a308b45p-16,
                                      0x1.71ddf7aae122ap-19,
                                      0x1.27e4e60db4864p-22,
                                      0x1.af5ffea9a80bp-26,
                                      0x1.1f5e9b50c693dp-29};

  // sinh(x) = x + x^3 P(x^2), within 2^-61.7
  static constexpr double kSinh[] = {0x1.5555555555559p-3, 0x1.111111110f624p-7, 0x1.a01a01b0250c6p-13,
                                     0x1.71ddf79e158c5p-19, 0x1.af601c7ad514ep-26};

  // cosh(x) = 1 + x^2 P(x^2), within 2^-58.0
  static constexpr double kCosh[] = {0x1.000000000000cp-1, 0x1.555555554fd67p-5, 0x1.6c16c1863e15dp-10,
                                     0x1.a01994ffdd23dp-16, 0x1.28b1bd93edd9cp-22};

  // 2 atanh(s) = 2s + s^3 P(s^2), within 2^-59.5
  static constexpr double kAtanh[] = {0x1.5555555555592p-1, 0x1.999999997fed8p-2, 0x1.24924941e73afp-2,
                                      0x1.c71c520e20a55p-3, 0x1.74663e6e5c8ep-3,  0x1.39a1bccbb0a61p-3,
                                      0x1.2f05a3f95ac75p-3};

  // 2 atanh(s) = 2s + 2/3 s^3 + s^5 P(s^2), within 2^-66.3
  static constexpr double kLongAtanh[] = {0x1.9999999999b31p-2, 0x1.2492492457b89p-2, 0x1.c71c722d8f8bep-3,
                                          0x1.745ce9d50cd4bp-3, 0x1.3b1eeeaaeed98p-3, 0x1.0f7fab3bd7b39p-3,
                                          0x1.0e44fb094c59cp-3};

  // 2 atanh(s) / log(2) = s P(s^2), within 2^-37.8
  static constexpr double kShortAtanh[] = {0x1.71547652bee11p+1, 0x1.ec709d12a713p-1, 0x1.27778008c0a26p-1,
                                           0x1.a58d78cd333dcp-2, 0x1.5ce98ae976c2fp-2};

  // sin(x) = x + x^3 P(x^2), within 2^-57.9
  static constexpr double kSin[] = {-0x1.5555555555548p-3, 0x1.111111110f73p-7,    -0x1.a01a019be9219p-13,
                                    0x1.71de35552b90ap-19, -0x1.ae5e4b842fa98p-26, 0x1.5d8b55b1af8cep-33};

  // cos(x) = 1 + x^2 P(x^2), within 2^-64.2
  static constexpr double kCos[] = {-0x1p-1,
                                    0x1.555555555554cp-5,
                                    -0x1.6c16c16c1521dp-10,
                                    0x1.a01a019cbf0cap-16,
                                    -0x1.27e4f812641f2p-22,
                                    0x1.1ee9f10f5962cp-29,
                                    -0x1.8fb109367b71bp-37};

  // asin(x) = x + x^3 P(x^2), within 2^-55.9
  static constexpr double kAsin[] = {0x1.555555555539p-3,  0x1.333333336e81p-4,   0x1.6db6db427a425p-5,
                                     0x1.f1c72c38ffa79p-6, 0x1.6e89f43fb00c6p-6,  0x1.1c6be1ac87478p-6,
                                     0x1.c6fdc13938693p-7, 0x1.8ec2ff6c1a68fp-7,  0x1.abcf45fdea54ep-8,
                                     0x1.3ff4b8750d198p-6, -0x1.09d33e7a94179p-6, 0x1.056d73ca863a8p-5};

  // atan(x) = x + x^3 P(x^2), within 2^-57.6
  static constexpr double kAtan[] = {
      -0x1.5555555555526p-2, 0x1.99999999955b3p-3,  -0x1.249249237f53bp-3,  0x1.c71c717fce87ap-4,
      -0x1.745d11ae64cadp-4, 0x1.3b13669973d77p-4,  -0x1.110e51213b761p-4,  0x1.e1bba62773602p-5,
      -0x1.ae5e718bc074p-5,  0x1.82dad3718480fp-5,  -0x1.59a3f404ae818p-5,  0x1.2c2e45a0fcc62p-5,
      -0x1.e9f9c2a711373p-6, 0x1.683c6b9f19bc5p-6,  -0x1.c78f195f45c67p-7,  0x1.d7b824f23f583p-8,
      -0x1.7a388cca1f8e8p-9, 0x1.b3f949ecf3061p-11, -0x1.3f34fbbc35ac9p-13, 0x1.bbeb7e545c149p-17};

  // erf(x) = x + x P(x^2), within 2^-56.0
  static constexpr double kErf[] = {0x1.06eba8214db68p-3,   -0x1.812746b03799dp-2,  0x1.ce2f21a03f88ep-4,
                                    -0x1.b82ce311a7f9dp-6,  0x1.565bccee89876p-8,   -0x1.c02daea5f13b1p-11,
                                    0x1.f9a2949f00c93p-14,  -0x1.f4c8073f5e483p-17, 0x1.b969812ba6538p-20,
                                    -0x1.5b7f4ac9b1f4ep-23, 0x1.d375c66b9ef1dp-27,  -0x1.a0e12a15b3f67p-31};

  // (1 + 2x) erfcx(x) = 1 + P((x - 4) / (x + 4)), within 2^-54.9
  static constexpr double kErfcx[] = {
      0x1.dd2c8b74febf7p-3,   -0x1.1df1ad154a281p-3,  0x1.f7f5df66fc5cep-7,   0x1.16ecefcfa490ep-4,
      -0x1.9ddb23c3e1d13p-4,  0x1.7fee004e25af1p-4,   -0x1.0fb06dfed60dfp-4,  0x1.3079edf473b87p-5,
      -0x1.0962386f47eafp-6,  0x1.49c673040ecb9p-8,   -0x1.8d4aa9aabb1b7p-11, -0x1.a1df70136e07fp-13,
      0x1.3be121d68ee21p-13,  -0x1.995205ed9a172p-16, -0x1.78a61f9f6e567p-17, 0x1.7eec75eaa50d8p-18,
      0x1.3fe17a8eb2cffp-22,  -0x1.b876e7f0b5d6bp-21, 0x1.31e8f61c1442fp-24,  0x1.c6b98b9fd62b3p-24,
      -0x1.19c30eac9d111p-26, -0x1.a1e0484fa0abp-27,  0x1.b1ff9626d0c19p-30,  0x1.ee4d96bff3607p-31};

  // erfinv(y) = y P(w - 3), where w = -log(1 - y^2) < 6, within 2^-31.7
  static constexpr double kErfinvCenter[] = {0x1.9fa072ed3a19fp+0,   0x1.eedbeb9599491p-3,  -0x1.780dee3faba0ap-8,
                                             -0x1.b6658431d1352p-11, 0x1.9912cf82b2b46p-13, -0x1.aae6f9f8decf2p-17,
                                             -0x1.d54ecd0378cc5p-20, 0x1.e5e314569aaa9p-22, -0x1.9464a0346d44dp-26,
                                             -0x1.9afcc5df8f52ap-28, 0x1.293a4c6e3b1cep-30, 0x1.86f32f292f3f4p-36,
                                             -0x1.089a3239654aap-36};

  // erfinv(y) = sqrt(w) P(log(w) - 4), where w >= 6, within 2^-28.5
  static constexpr double kErfinvTail[] = {0x1.f7268961117a5p-1,   0x1.a18bae6aaf372p-7,   -0x1.0d61d974eea92p-8,
                                           0x1.46ed2d7868fdbp-11,  0x1.b593654782e0ep-16,  -0x1.47bbcb56a3f27p-15,
                                           0x1.81fbe84525f4ap-17,  -0x1.2ac986bfcdf5bp-19, -0x1.3f21a8bd34171p-25,
                                           0x1.fe744655d864bp-23,  0x1.8fe629c1907ccp-25,  -0x1.4aa8ffac5e402p-24,
                                           -0x1.09f2d6b16dc3p-29,  0x1.d5dfccf28c4afp-27,  -0x1.fd5cf694ae942p-30,
                                           -0x1.89e30d4518a7ep-31, 0x1.4588b98a6bb5dp-33};

  // lgamma(2 + t) = kLgammaSlope t + t^2 P(t), within 2^-61.1
  static constexpr double kLgamma[] = {
      0x1.4a34cc4a60fa6p-2,  -0x1.13e001a557607p-4,  0x1.51322ac7d889p-6,   -0x1.e404fc218f084p-8,
      0x1.7add6ead2accap-9,  -0x1.38ac5c2c53e42p-10, 0x1.0b36afcaf5f0bp-11, -0x1.d3fd4c1757c38p-13,
      0x1.a1278c4c167bfp-14, -0x1.78de77c9dd28p-15,  0x1.581391b6e20d8p-16, -0x1.3cb7c43faa94fp-17,
      0x1.250a8b7631f6bp-18, -0x1.1232827ceab07p-19, 0x1.0884edb7d8f5fp-20, -0x1.d2f2d0d20a3c9p-22,
      0x1.40940b98d4fc9p-23, -0x1.16e869b3c6e4fp-23, 0x1.cfe24e4982841p-24};

  // lgamma(x) = (x - 1/2) log(x) - x + kLogSqrtTwoPi + P(1 / x^2) / x, within 2^-62.6
  static constexpr double kStirling[] = {0x1.5555555555554p-4,   -0x1.6c16c16bf9b88p-9, 0x1.a01a00366c36p-11,
                                         -0x1.38119d419ce5fp-11, 0x1.b8154372c9cfdp-11, -0x1.c4341a2f4ae0ap-10};
};

struct BesselZero {
  Pair<double> x;
  double slope;
};

// The zeros below 8, by order.
inline constexpr BesselZero kZerosOfJ[2][3] = {{{{0x1.33d152e971b4p+1, -0x1.0f539d7da258ep-53}, -0x1.09cdb3655128p-1},
                                                {{0x1.6148f5b2c2e45p+2, 0x1.75054cd60a517p-54}, 0x1.5c6e60a097823p-2}},
                                               {{{0x1.ea75575af6f09p+1, -0x1.60155a9d1b256p-53}, -0x1.9c6cf582cbf7fp-2},
                                                {{0x1.c0ff5f3b4725p+2, -0x1.b226d9d243827p-54}, 0x1.33518b3874e8ap-2}}};
inline constexpr BesselZero kZerosOfY[2][3] = {
    {{{0x1.c982eb8d417eap-1, 0x1.ea9d270347f83p-56}, 0x1.c24371844b88ap-1},
     {{0x1.fa9534d98569cp+1, -0x1.f06ae7804384ep-54}, -0x1.9c34256a12a0cp-2},
     {{0x1.c581dc4e72103p+2, -0x1.9774a495f56cfp-54}, 0x1.334cca0697a5bp-2}},
    {{{0x1.193bed4dff243p+1, -0x1.bd1e50d219bfdp-55}, 0x1.0aa48442f014bp-1},
     {{0x1.5b7fe4e87b02ep+2, 0x1.dfe7bac228e8cp-52}, -0x1.5c7c556f0c19ap-2}}};

// 2 / pi in fixed point; the first word is the integer part.
inline constexpr uint64_t kTwoOverPiWords[] = {
    0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
    0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
    0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
    0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};

}  // namespace softwarp::devicelib
