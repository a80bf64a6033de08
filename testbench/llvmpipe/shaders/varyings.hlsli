// What passes between the stages of most cases.
struct Varyings {
    float4 position : SV_Position;
    float4 color : COLOR;
    float4 uv : TEXCOORD0;
};
