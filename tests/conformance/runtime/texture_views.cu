// flags: --extended-lambda
// Views of an array: in another format, and of some of its levels and layers.
#include "../texture_support.h"

int main() {
  const auto words = generate<unsigned>(64, scramble);
  cudaResourceDesc resource = arrayOf(cudaCreateChannelDesc<unsigned>(), {8, 8, 0}, words.data());
  cudaTextureDesc description = sampling();
  cudaResourceViewDesc view = {cudaResViewFormatUnsignedChar4, 8, 8}, read = {};
  cudaTextureObject_t t;
  const auto create = [&] { return cudaCreateTextureObject(&t, &resource, &description, &view); };
  SHOW(create());
  FETCHED(uchar4, tex2D<uchar4>(t, i % 8, i / 8));
  SHOW(cudaGetTextureObjectResourceViewDesc(&read, t), read.format);
  SHOW(view.format = cudaResViewFormatSignedShort2, create());
  FETCHED(short2, tex2D<short2>(t, i % 8, i / 8));
  SHOW(view.format = cudaResViewFormatFloat2, create());
  SHOW(view.format = cudaResViewFormatUnsignedInt1, view.width = 4, create());

  resource = mipmapOf({16, 16, 4}, 4, cudaArrayLayered, [](int level, int index) { return 10000 * level + index; });
  description = samplingLevels();
  view = {cudaResViewFormatFloat1, 16, 16, 4, 1, 2, 1, 2};
  SHOW(create());
  FETCHED(float, tex2DLayeredLod<float>(t, (i % 7 + .5f) / 8, .3f, i % 3, i / 3 % 3));
  SHOW(view.lastMipmapLevel = 4, create());
  SHOW(view.lastMipmapLevel = 2, view.lastLayer = 4, create());
}
